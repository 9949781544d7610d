<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="../art/tiles.png" width="256" height="144"/>
 <tile id="1"><objectgroup draworder="index"><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="1" duration="700"/><frame tileid="17" duration="700"/></animation></tile>
 <tile id="2"><objectgroup draworder="index"><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="2" duration="700"/><frame tileid="18" duration="700"/></animation></tile>
 <tile id="3"><objectgroup draworder="index"><object id="1" x="0" y="8" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="3" duration="700"/><frame tileid="19" duration="700"/></animation></tile>
 <tile id="4"><objectgroup draworder="index"><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="4" duration="700"/><frame tileid="20" duration="700"/></animation></tile>
 <tile id="5"><objectgroup draworder="index"><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="5" duration="700"/><frame tileid="21" duration="700"/></animation></tile>
 <tile id="6"><objectgroup draworder="index"><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="6" duration="700"/><frame tileid="22" duration="700"/></animation></tile>
 <tile id="7"><objectgroup draworder="index"><object id="1" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="7" duration="700"/><frame tileid="23" duration="700"/></animation></tile>
 <tile id="8"><objectgroup draworder="index"><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="8" duration="700"/><frame tileid="24" duration="700"/></animation></tile>
 <tile id="9"><objectgroup draworder="index"><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="9" duration="700"/><frame tileid="25" duration="700"/></animation></tile>
 <tile id="10"><objectgroup draworder="index"><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="10" duration="700"/><frame tileid="26" duration="700"/></animation></tile>
 <tile id="11"><objectgroup draworder="index"><object id="1" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="11" duration="700"/><frame tileid="27" duration="700"/></animation></tile>
 <tile id="12"><objectgroup draworder="index"><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/></objectgroup><animation><frame tileid="12" duration="700"/><frame tileid="28" duration="700"/></animation></tile>
 <tile id="13"><objectgroup draworder="index"><object id="1" x="8" y="0" width="8" height="8"/></objectgroup><animation><frame tileid="13" duration="700"/><frame tileid="29" duration="700"/></animation></tile>
 <tile id="14"><objectgroup draworder="index"><object id="1" x="0" y="0" width="8" height="8"/></objectgroup><animation><frame tileid="14" duration="700"/><frame tileid="30" duration="700"/></animation></tile>
 <tile id="80"><animation><frame tileid="80" duration="300"/><frame tileid="81" duration="300"/><frame tileid="82" duration="300"/><frame tileid="83" duration="300"/></animation></tile>
 <tile id="82"><animation><frame tileid="82" duration="340"/><frame tileid="83" duration="340"/><frame tileid="80" duration="340"/><frame tileid="81" duration="340"/></animation></tile>
 <tile id="85"><objectgroup draworder="index"><object id="1" x="2" y="5" width="12" height="10"/></objectgroup></tile>
 <tile id="86"><objectgroup draworder="index"><object id="1" x="2" y="5" width="12" height="10"/></objectgroup></tile>
 <tile id="98"><animation><frame tileid="98" duration="110"/><frame tileid="99" duration="110"/><frame tileid="100" duration="110"/><frame tileid="101" duration="110"/></animation></tile>
 <tile id="112"><objectgroup draworder="index"><object id="1" x="2" y="5" width="12" height="10"/></objectgroup></tile>
 <tile id="113"><objectgroup draworder="index"><object id="1" x="2" y="5" width="12" height="10"/></objectgroup></tile>
 <tile id="114"><objectgroup draworder="index"><object id="1" x="2" y="5" width="12" height="10"/></objectgroup></tile>
 <tile id="136"><objectgroup draworder="index"><object id="1" x="3" y="4" width="10" height="8"/></objectgroup></tile>
 <tile id="139"><objectgroup draworder="index"><object id="1" x="3" y="4" width="10" height="8"/></objectgroup></tile>
 <wangsets>
  <wangset name="land" type="corner" tile="15">
   <wangcolor name="land" color="#2f7d62" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="4" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="7" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="8" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="12" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="paving" type="corner" tile="47">
   <wangcolor name="paving" color="#6f6b9c" tile="-1" probability="1"/>
   <wangtile tileid="33" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="35" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="37" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="44" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="45" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="moss" type="corner" tile="63">
   <wangcolor name="moss" color="#2a725d" tile="-1" probability="1"/>
   <wangtile tileid="49" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="53" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="56" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="59" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
