<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" tilecount="5" columns="5">
 <image source="tiles.png" width="40" height="8"/>
 <tile id="1" type="solid"/>
 <tile id="2">
  <objectgroup>
   <object id="1" x="0" y="5" width="8" height="3"/>
  </objectgroup>
 </tile>
 <tile id="4" type="coin">
  <properties>
   <property name="worth" type="int" value="1"/>
  </properties>
 </tile>
</tileset>
