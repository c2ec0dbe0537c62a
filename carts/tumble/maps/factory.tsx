<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="factory" tilewidth="8" tileheight="8" tilecount="48" columns="16">
 <image source="factory-tiles.png" width="128" height="24"/>
 <tile id="0" type="spikes"/>
 <tile id="1" type="ledge"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="13">
  <animation>
   <frame tileid="13" duration="200"/>
   <frame tileid="14" duration="200"/>
   <frame tileid="15" duration="200"/>
   <frame tileid="16" duration="200"/>
  </animation>
 </tile>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="slope"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="slope"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="slope"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="80"/>
   <frame tileid="45" duration="80"/>
   <frame tileid="46" duration="80"/>
   <frame tileid="47" duration="80"/>
  </animation>
 </tile>
</tileset>
