<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="8" tileheight="8" tilecount="64" columns="16">
 <image source="cave-tiles.png" width="128" height="32"/>
 <tile id="0" type="spikes"/>
 <tile id="1" type="ledge"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="18">
  <animation>
   <frame tileid="18" duration="200"/>
   <frame tileid="19" duration="200"/>
   <frame tileid="20" duration="200"/>
   <frame tileid="21" duration="200"/>
  </animation>
 </tile>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="slope"/>
 <tile id="30" type="slope"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="slope"/>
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
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="slope"/>
 <tile id="57" type="solid"/>
 <tile id="58">
  <animation>
   <frame tileid="58" duration="80"/>
   <frame tileid="59" duration="80"/>
   <frame tileid="60" duration="80"/>
   <frame tileid="61" duration="80"/>
  </animation>
 </tile>
</tileset>
