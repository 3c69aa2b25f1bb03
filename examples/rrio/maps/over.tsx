<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="over" tilewidth="16" tileheight="16" tilecount="30" columns="10">
 <image source="../art/over.png" width="160" height="48"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
</tileset>
