<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="24" tileheight="28" tilecount="32" columns="8">
 <image source="../art/things.png" width="192" height="112"/>
 <tile id="0">
  <objectgroup><object id="1" x="4" y="20" width="16" height="6"/></objectgroup>
 </tile>
 <tile id="1">
  <objectgroup><object id="1" x="5" y="20" width="14" height="6"/></objectgroup>
 </tile>
 <tile id="2">
  <objectgroup><object id="1" x="6" y="20" width="12" height="6"/></objectgroup>
 </tile>
 <tile id="3">
  <objectgroup><object id="1" x="9" y="22" width="6" height="4"/></objectgroup>
 </tile>
 <tile id="4">
  <objectgroup><object id="1" x="6" y="20" width="12" height="7"/></objectgroup>
  <animation><frame tileid="4" duration="380"/><frame tileid="5" duration="380"/></animation>
 </tile>
 <tile id="6">
  <objectgroup><object id="1" x="7" y="22" width="8" height="5"/></objectgroup>
  <animation><frame tileid="6" duration="420"/><frame tileid="7" duration="420"/><frame tileid="8" duration="420"/><frame tileid="9" duration="420"/></animation>
 </tile>
 <tile id="10">
  <properties>
   <property name="light" type="color" value="#ffff5a4a"/>
   <property name="radius" type="float" value="70.0"/>
   <property name="flicker" type="float" value="0.1"/>
  </properties>
  <animation><frame tileid="10" duration="130"/><frame tileid="11" duration="130"/><frame tileid="12" duration="130"/><frame tileid="13" duration="130"/></animation>
 </tile>
 <tile id="14">
  <properties>
   <property name="light" type="color" value="#ff4dff88"/>
   <property name="radius" type="float" value="70.0"/>
   <property name="flicker" type="float" value="0.1"/>
  </properties>
  <animation><frame tileid="14" duration="130"/><frame tileid="15" duration="130"/><frame tileid="16" duration="130"/><frame tileid="17" duration="130"/></animation>
 </tile>
 <tile id="18">
  <properties>
   <property name="light" type="color" value="#ff4d9bff"/>
   <property name="radius" type="float" value="70.0"/>
   <property name="flicker" type="float" value="0.1"/>
  </properties>
  <animation><frame tileid="18" duration="130"/><frame tileid="19" duration="130"/><frame tileid="20" duration="130"/><frame tileid="21" duration="130"/></animation>
 </tile>
 <tile id="22">
  <properties>
   <property name="light" type="color" value="#ffff4fb0"/>
   <property name="radius" type="float" value="62.0"/>
   <property name="flicker" type="float" value="0.04"/>
  </properties>
  <objectgroup><object id="1" x="4" y="20" width="16" height="6"/></objectgroup>
 </tile>
 <tile id="23">
  <properties>
   <property name="light" type="color" value="#ff2fd8ff"/>
   <property name="radius" type="float" value="62.0"/>
   <property name="flicker" type="float" value="0.04"/>
  </properties>
  <objectgroup><object id="1" x="4" y="20" width="16" height="6"/></objectgroup>
 </tile>
 <tile id="24">
  <properties>
   <property name="light" type="color" value="#ffffa030"/>
   <property name="radius" type="float" value="62.0"/>
   <property name="flicker" type="float" value="0.04"/>
  </properties>
  <objectgroup><object id="1" x="4" y="20" width="16" height="6"/></objectgroup>
 </tile>
 <tile id="25">
  <properties>
   <property name="light" type="color" value="#ff9a5cff"/>
   <property name="radius" type="float" value="62.0"/>
   <property name="flicker" type="float" value="0.04"/>
  </properties>
  <objectgroup><object id="1" x="4" y="20" width="16" height="6"/></objectgroup>
 </tile>
 <tile id="26">
  <properties>
   <property name="light" type="color" value="#ff20c070"/>
   <property name="radius" type="float" value="44.0"/>
   <property name="flicker" type="float" value="0.08"/>
  </properties>
 </tile>
 <tile id="27">
  <objectgroup><object id="1" x="6" y="20" width="12" height="6"/></objectgroup>
 </tile>
 <tile id="28">
  <properties>
   <property name="light" type="color" value="#ff5068c0"/>
   <property name="radius" type="float" value="40.0"/>
  </properties>
 </tile>
 <tile id="29">
  <objectgroup><object id="1" x="7" y="20" width="10" height="6"/></objectgroup>
 </tile>
</tileset>
