<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="../art/terrain.png" width="256" height="144"/>
 <tile id="24"><animation><frame tileid="24" duration="380"/><frame tileid="25" duration="380"/><frame tileid="26" duration="380"/><frame tileid="27" duration="380"/></animation></tile>
 <tile id="26"><animation><frame tileid="26" duration="380"/><frame tileid="27" duration="380"/><frame tileid="24" duration="380"/><frame tileid="25" duration="380"/></animation></tile>
 <tile id="28"><objectgroup><object id="1" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="29"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
 <tile id="30"><objectgroup><object id="1" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="31"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/><object id="2" x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="32" type="solid"/>
 <tile id="33"><objectgroup><object id="1" x="0" y="0" width="8" height="16"/></objectgroup></tile>
 <tile id="34"><objectgroup><object id="1" x="8" y="0" width="8" height="16"/></objectgroup></tile>
 <tile id="35"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/><object id="2" x="0" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/><object id="2" x="0" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="39"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/><object id="2" x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="40" type="solid"/>
 <tile id="65" type="solid"/>
 <tile id="66" type="solid"/>
 <tile id="67" type="solid"/>
 <tile id="68" type="solid"/>
 <tile id="69"><objectgroup><object id="1" x="0" y="0" width="16" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="70"><objectgroup><object id="1" x="0" y="0" width="16" height="8"/></objectgroup></tile>
 <tile id="71"><objectgroup><object id="1" x="0" y="0" width="16" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="72"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="73"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="109"><objectgroup><object id="1" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="110"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
 <tile id="111"><objectgroup><object id="1" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="112"><objectgroup><object id="1" x="8" y="0" width="8" height="16"/></objectgroup></tile>
 <tile id="113" type="solid"/>
 <tile id="114"><objectgroup><object id="1" x="0" y="0" width="8" height="16"/></objectgroup></tile>
 <tile id="115"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="116"><objectgroup><object id="1" x="0" y="0" width="16" height="8"/></objectgroup></tile>
 <tile id="117"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="118" type="solid"/>
 <tile id="119" type="solid"/>
 <tile id="120" type="solid"/>
 <tile id="121" type="solid"/>
 <tile id="122"><objectgroup><object id="1" x="0" y="0" width="16" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="123"><objectgroup><object id="1" x="0" y="0" width="16" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="124"><objectgroup><object id="1" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="125"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
 <tile id="126"><objectgroup><object id="1" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="127"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/><object id="2" x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="128"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/><object id="2" x="0" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="129"><objectgroup><object id="1" x="0" y="0" width="8" height="16"/></objectgroup></tile>
 <tile id="130"><objectgroup><object id="1" x="8" y="0" width="8" height="16"/></objectgroup></tile>
 <tile id="131"><objectgroup><object id="1" x="0" y="0" width="8" height="16"/></objectgroup></tile>
 <tile id="132"><objectgroup><object id="1" x="8" y="0" width="8" height="16"/></objectgroup></tile>
 <tile id="133"><objectgroup><object id="1" x="0" y="0" width="16" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="134"><objectgroup><object id="1" x="0" y="0" width="16" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="135"><objectgroup><object id="1" x="8" y="0" width="8" height="16"/></objectgroup></tile>
</tileset>
