<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Skyslice" tilewidth="32" tileheight="32" tilecount="32" columns="8">
 <image source="skyslice-tiles.png" width="256" height="128"/>
 <tile id="0" type="roof">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="girder">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="false-wall">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="brick">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="prize">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="hidden-prize">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="crumbler">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="spikes">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="water">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9" type="updraft">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10" type="spring">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11" type="gem">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12" type="cube">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13" type="parcel">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14" type="start">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15" type="checkpoint">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16" type="goal">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17" type="walker">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18" type="walker">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
   <property name="facing" value="right"/>
  </properties>
 </tile>
 <tile id="19" type="shelled">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20" type="shelled">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
   <property name="facing" value="right"/>
  </properties>
 </tile>
 <tile id="21" type="winged">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22" type="winged">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
   <property name="facing" value="right"/>
  </properties>
 </tile>
 <tile id="23" type="spiked">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="24" type="spiked">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
   <property name="facing" value="right"/>
  </properties>
 </tile>
 <tile id="25" type="platform">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26" type="sign">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27" type="roof">
  <properties>
   <property name="skyslice-tile" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
