<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="buildings" tilewidth="84" tileheight="104" tilecount="2" columns="2">
 <image source="../art/buildings.png" width="168" height="104"/>
 <tile id="0">
  <objectgroup><object id="1" x="8" y="64" width="68" height="35"/></objectgroup>
 </tile>
 <tile id="1">
  <objectgroup><object id="1" x="27" y="84" width="30" height="15"/></objectgroup>
 </tile>
</tileset>
