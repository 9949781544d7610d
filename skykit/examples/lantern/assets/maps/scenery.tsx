<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="scenery" tilewidth="52" tileheight="52" tilecount="18" columns="6">
 <image source="../art/scenery.png" width="312" height="156"/>
 <tile id="0">
  <objectgroup><object id="1" x="21" y="42" width="10" height="7"/></objectgroup>
 </tile>
 <tile id="1">
  <objectgroup><object id="1" x="21" y="42" width="10" height="7"/></objectgroup>
 </tile>
 <tile id="2">
  <objectgroup><object id="1" x="21" y="42" width="10" height="7"/></objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="light" type="color" value="#ffffa040"/>
   <property name="radius" type="float" value="56.0"/>
   <property name="flicker" type="float" value="0.04"/>
  </properties>
  <objectgroup><object id="1" x="24" y="46" width="4" height="4"/></objectgroup>
 </tile>
 <tile id="5">
  <objectgroup><object id="1" x="9" y="46" width="34" height="4"/></objectgroup>
 </tile>
 <tile id="6">
  <animation><frame tileid="6" duration="600"/><frame tileid="7" duration="600"/></animation>
 </tile>
 <tile id="8">
  <properties>
   <property name="light" type="color" value="#ffff8838"/>
   <property name="radius" type="float" value="105.0"/>
   <property name="flicker" type="float" value="0.06"/>
  </properties>
  <objectgroup><object id="1" x="7" y="36" width="38" height="15"/></objectgroup>
  <animation><frame tileid="8" duration="130"/><frame tileid="9" duration="130"/><frame tileid="10" duration="130"/><frame tileid="11" duration="130"/></animation>
 </tile>
 <tile id="12">
  <objectgroup><object id="1" x="14" y="18" width="24" height="32"/></objectgroup>
 </tile>
 <tile id="13">
  <properties>
   <property name="light" type="color" value="#ffe0a060"/>
   <property name="radius" type="float" value="56.0"/>
   <property name="flicker" type="float" value="0.05"/>
  </properties>
  <objectgroup><object id="1" x="12" y="37" width="28" height="12"/></objectgroup>
 </tile>
 <tile id="14">
  <objectgroup><object id="1" x="13" y="40" width="26" height="11"/></objectgroup>
 </tile>
</tileset>
