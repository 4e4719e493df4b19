<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="trees" tilewidth="64" tileheight="64" tilecount="6" columns="6">
 <tileoffset x="-16" y="16"/>
 <image source="trees.png" width="384" height="64"/>
</tileset>
