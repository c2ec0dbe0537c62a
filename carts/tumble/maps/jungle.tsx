<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="jungle" tilewidth="8" tileheight="8" tilecount="96" columns="16">
 <image source="jungle-tiles.png" width="128" height="48"/>
 <tile id="0" type="spikes"/>
 <tile id="1" type="ledge"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="41">
  <animation>
   <frame tileid="41" duration="200"/>
   <frame tileid="42" duration="200"/>
   <frame tileid="43" duration="200"/>
   <frame tileid="44" duration="200"/>
  </animation>
 </tile>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="slope"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="slope"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="slope"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid"/>
 <tile id="62" type="slope"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid"/>
 <tile id="66" type="solid"/>
 <tile id="67" type="solid"/>
 <tile id="68" type="solid"/>
 <tile id="69" type="solid"/>
 <tile id="70" type="solid"/>
 <tile id="71" type="solid"/>
 <tile id="72" type="solid"/>
 <tile id="73" type="solid"/>
 <tile id="74" type="slope"/>
 <tile id="75">
  <animation>
   <frame tileid="75" duration="80"/>
   <frame tileid="76" duration="80"/>
   <frame tileid="77" duration="80"/>
   <frame tileid="78" duration="80"/>
  </animation>
 </tile>
</tileset>
