<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="hollow" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="hollow.png" width="128" height="80"/>
 <tile id="1" type="stubble"/>
 <tile id="2" type="opened"/>
 <tile id="3" type="chest"/>
 <tile id="4" type="pot"/>
 <tile id="5" type="block"/>
 <tile id="6" type="doorway"/>
 <tile id="7" type="track"/>
 <tile id="8" type="gate"/>
 <tile id="9" type="plate"/>
 <tile id="10" type="settled"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid">
  <animation>
   <frame tileid="18" duration="300"/>
   <frame tileid="19" duration="300"/>
  </animation>
 </tile>
 <tile id="19" type="solid"/>
 <tile id="20" type="pit"/>
 <tile id="22" type="bush"/>
 <tile id="24" type="pit"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="lock"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
</tileset>
