<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="trees" tilewidth="16" tileheight="32" tilecount="1" columns="0" objectalignment="bottom">
 <tileoffset x="3" y="-2"/>
 <tile id="4" type="tree">
  <properties>
   <property name="wood" type="int" value="7"/>
  </properties>
  <image width="16" height="32" source="tree.png"/>
 </tile>
</tileset>
