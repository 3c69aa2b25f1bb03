<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cellar" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="../art/cellar.png" width="128" height="112"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="12" type="door"/>
 <tile id="13" type="gate"/>
 <tile id="14" type="open_door"/>
 <tile id="15" type="open_gate"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="stairs_up"/>
 <tile id="23" type="stairs_down"/>
 <tile id="24" type="solid">
  <animation>
   <frame tileid="24" duration="600"/>
   <frame tileid="25" duration="600"/>
  </animation>
 </tile>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid">
  <animation>
   <frame tileid="26" duration="600"/>
   <frame tileid="27" duration="600"/>
  </animation>
 </tile>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid">
  <animation>
   <frame tileid="28" duration="200"/>
   <frame tileid="29" duration="200"/>
  </animation>
 </tile>
 <tile id="29" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
</tileset>
