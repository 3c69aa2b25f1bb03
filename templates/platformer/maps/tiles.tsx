<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="70" columns="10">
 <image source="../art/tiles.png" width="160" height="112"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="air"/>
 <tile id="4" type="brick"/>
 <tile id="5" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="14" type="hazard"/>
 <tile id="50" type="slope"/>
 <tile id="51" type="slope"/>
 <tile id="52" type="slope"/>
 <tile id="53" type="slope"/>
 <tile id="54" type="slope"/>
 <tile id="55" type="slope"/>
 <tile id="56" type="oneway"/>
 <tile id="57" type="ladder"/>
 <tile id="58" type="spring"/>
 <tile id="59" type="hazard"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid"/>
 <tile id="62" type="solid"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid"/>
</tileset>
