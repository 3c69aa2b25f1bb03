<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="meadow" tilewidth="16" tileheight="16" tilecount="60" columns="10">
 <image source="../art/meadow.png" width="160" height="96"/>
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
 <tile id="11" type="slope"/>
 <tile id="12" type="slope"/>
 <tile id="13" type="slope"/>
 <tile id="14" type="slope"/>
 <tile id="15" type="slope"/>
 <tile id="16" type="slope"/>
 <tile id="17" type="brick"/>
 <tile id="18" type="prize"/>
 <tile id="19" type="empty"/>
 <tile id="20" type="oneway"/>
 <tile id="21" type="ladder"/>
 <tile id="22" type="hazard"/>
 <tile id="23" type="coin">
  <animation>
   <frame tileid="23" duration="400"/>
   <frame tileid="52" duration="100"/>
   <frame tileid="53" duration="100"/>
   <frame tileid="52" duration="100"/>
  </animation>
 </tile>
 <tile id="24" type="air"/>
</tileset>
