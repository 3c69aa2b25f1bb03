<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="indoors" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="indoors.png" width="128" height="64"/>
 <tile id="1" type="opened"/>
 <tile id="2" type="stubble"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="chest"/>
 <tile id="10" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="18" type="pot"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
</tileset>
