<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="meadow" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="tiles.png" width="128" height="80"/>
 <tile id="16">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="20">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="21">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="22">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="5" width="14" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="22" duration="400"/>
   <frame tileid="34" duration="400"/>
  </animation>
 </tile>
 <tile id="28" type="gem">
  <animation>
   <frame tileid="28" duration="450"/>
   <frame tileid="29" duration="90"/>
   <frame tileid="30" duration="120"/>
   <frame tileid="31" duration="400"/>
  </animation>
 </tile>
</tileset>
