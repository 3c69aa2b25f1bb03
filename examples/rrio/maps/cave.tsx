<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" tilecount="40" columns="10">
 <image source="../art/cave.png" width="160" height="64"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="slope"/>
 <tile id="14" type="slope"/>
 <tile id="15" type="slope"/>
 <tile id="16" type="slope"/>
 <tile id="17" type="slope"/>
 <tile id="18" type="brick"/>
 <tile id="19" type="prize"/>
 <tile id="20" type="empty"/>
 <tile id="21" type="oneway"/>
 <tile id="22" type="ladder"/>
 <tile id="23" type="hazard"/>
 <tile id="24" type="coin">
  <animation>
   <frame tileid="24" duration="400"/>
   <frame tileid="37" duration="100"/>
   <frame tileid="38" duration="100"/>
   <frame tileid="37" duration="100"/>
  </animation>
 </tile>
 <tile id="25" type="air"/>
</tileset>
