<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="32" tileheight="32" tilecount="40" columns="8">
 <image source="ground.png" width="256" height="160"/>
 <tile id="11">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="23" duration="700"/>
   <frame tileid="8" duration="700"/>
  </animation>
 </tile>
</tileset>
