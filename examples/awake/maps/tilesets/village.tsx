<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="village" tilewidth="16" tileheight="16" tilecount="96" columns="8">
 <image source="village.png" width="128" height="192"/>
 <tile id="1" type="stubble"/>
 <tile id="2" type="opened"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="10">
  <animation>
   <frame tileid="10" duration="500"/>
   <frame tileid="11" duration="500"/>
  </animation>
 </tile>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="bush"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="rock"/>
 <tile id="35" type="chest"/>
 <tile id="36" type="solid"/>
 <tile id="50" type="pit"/>
 <tile id="51" type="solid"/>
 <tile id="59" type="solid">
  <animation>
   <frame tileid="59" duration="500"/>
   <frame tileid="60" duration="500"/>
  </animation>
 </tile>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid">
  <animation>
   <frame tileid="61" duration="500"/>
   <frame tileid="62" duration="500"/>
  </animation>
 </tile>
 <tile id="62" type="solid"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid">
  <animation>
   <frame tileid="65" duration="500"/>
   <frame tileid="66" duration="500"/>
  </animation>
 </tile>
 <tile id="66" type="solid"/>
 <tile id="67" type="solid">
  <animation>
   <frame tileid="67" duration="500"/>
   <frame tileid="68" duration="500"/>
  </animation>
 </tile>
 <tile id="68" type="solid"/>
 <tile id="69" type="solid">
  <animation>
   <frame tileid="69" duration="500"/>
   <frame tileid="70" duration="500"/>
  </animation>
 </tile>
 <tile id="70" type="solid"/>
 <tile id="71" type="solid">
  <animation>
   <frame tileid="71" duration="500"/>
   <frame tileid="72" duration="500"/>
  </animation>
 </tile>
 <tile id="72" type="solid"/>
 <tile id="73" type="solid"/>
 <tile id="74" type="solid">
  <animation>
   <frame tileid="74" duration="500"/>
   <frame tileid="75" duration="500"/>
  </animation>
 </tile>
 <tile id="75" type="solid"/>
 <tile id="77" type="pit">
  <animation>
   <frame tileid="77" duration="500"/>
   <frame tileid="70" duration="500"/>
  </animation>
 </tile>
 <tile id="82" type="solid">
  <animation>
   <frame tileid="82" duration="500"/>
   <frame tileid="83" duration="500"/>
  </animation>
 </tile>
 <tile id="83" type="solid"/>
 <tile id="84" type="solid">
  <animation>
   <frame tileid="84" duration="500"/>
   <frame tileid="85" duration="500"/>
  </animation>
 </tile>
 <tile id="85" type="solid"/>
 <tile id="86" type="solid"/>
 <tile id="87" type="solid">
  <animation>
   <frame tileid="87" duration="500"/>
   <frame tileid="88" duration="500"/>
  </animation>
 </tile>
 <tile id="88" type="solid"/>
</tileset>
