<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="3" columns="3">
 <image source="tiles.png" width="24" height="8"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="pebble"/>
</tileset>
