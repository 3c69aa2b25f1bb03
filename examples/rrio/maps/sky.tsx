<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sky" tilewidth="16" tileheight="16" tilecount="40" columns="10">
 <image source="../art/sky.png" width="160" height="64"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="slope"/>
 <tile id="10" type="slope"/>
 <tile id="11" type="slope"/>
 <tile id="12" type="brick"/>
 <tile id="13" type="prize"/>
 <tile id="14" type="empty"/>
 <tile id="15" type="oneway"/>
 <tile id="16" type="spring"/>
 <tile id="17" type="coin">
  <animation>
   <frame tileid="17" duration="400"/>
   <frame tileid="38" duration="100"/>
   <frame tileid="39" duration="100"/>
   <frame tileid="38" duration="100"/>
  </animation>
 </tile>
 <tile id="18" type="air"/>
</tileset>
