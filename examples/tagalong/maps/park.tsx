<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="park" tilewidth="16" tileheight="16" tilecount="70" columns="10">
 <image source="../art/park.png" width="160" height="112"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid">
  <animation>
   <frame tileid="52" duration="400"/>
   <frame tileid="53" duration="400"/>
   <frame tileid="54" duration="400"/>
   <frame tileid="53" duration="400"/>
  </animation>
 </tile>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid">
  <animation>
   <frame tileid="55" duration="2400"/>
   <frame tileid="56" duration="800"/>
  </animation>
 </tile>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
</tileset>
