<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="16" tileheight="16" tilecount="64" columns="8">
 <image source="things.png" width="128" height="128"/>
 <tile id="14" type="flower"/>
 <tile id="15" type="flower">
  <properties>
   <property name="stiff" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="24" type="critter"/>
 <tile id="26" type="critter"/>
 <tile id="28" type="critter"/>
 <tile id="30" type="critter"/>
 <tile id="32" type="cannon"/>
 <tile id="33" type="battery"/>
 <tile id="34" type="socket"/>
 <tile id="35" type="checkpoint"/>
 <tile id="37" type="goal"/>
 <tile id="38" type="sign"/>
 <tile id="39" type="shell"/>
 <tile id="60" type="lamp"/>
</tileset>
