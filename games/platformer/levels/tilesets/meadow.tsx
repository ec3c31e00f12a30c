<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="meadow" tilewidth="16" tileheight="16" tilecount="448" columns="16">
 <image source="meadow.png" width="256" height="448" />
 <tile id="188">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="190">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="192">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="194">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="196">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="198">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="200">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="202">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="204">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="206">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="208">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="210">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="212">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="214">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="216">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="218">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="220">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="222">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="224">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="226">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="228">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="230">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="232">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="234">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="300">
  <properties>
   <property name="physics" value="one_way" />
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="physics" value="one_way" />
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="physics" value="one_way" />
  </properties>
 </tile>
 <tile id="303">
  <properties>
   <property name="physics" value="ladder" />
  </properties>
 </tile>
 <tile id="304">
  <properties>
   <property name="physics" value="hazard" />
  </properties>
 </tile>
 <tile id="305">
  <properties>
   <property name="physics" value="block" />
  </properties>
 </tile>
 <tile id="306">
  <animation>
   <frame tileid="306" duration="120" />
   <frame tileid="307" duration="120" />
   <frame tileid="308" duration="120" />
   <frame tileid="309" duration="120" />
   <frame tileid="310" duration="120" />
   <frame tileid="311" duration="120" />
  </animation>
 </tile>
 <tile id="312">
  <animation>
   <frame tileid="312" duration="220" />
   <frame tileid="313" duration="220" />
   <frame tileid="314" duration="220" />
   <frame tileid="315" duration="220" />
   <frame tileid="316" duration="220" />
   <frame tileid="317" duration="220" />
  </animation>
 </tile>
 <tile id="319">
  <animation>
   <frame tileid="319" duration="260" />
   <frame tileid="320" duration="260" />
   <frame tileid="321" duration="260" />
   <frame tileid="322" duration="260" />
  </animation>
 </tile>
 <tile id="323">
  <animation>
   <frame tileid="323" duration="260" />
   <frame tileid="324" duration="260" />
   <frame tileid="325" duration="260" />
   <frame tileid="326" duration="260" />
  </animation>
 </tile>
 <tile id="327">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="328">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="329">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="336">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="337">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="344">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="348">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="351">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="357">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="physics" value="back_wall" />
  </properties>
 </tile>
 <tile id="362">
  <animation>
   <frame tileid="362" duration="110" />
   <frame tileid="363" duration="110" />
   <frame tileid="364" duration="110" />
   <frame tileid="365" duration="110" />
   <frame tileid="366" duration="110" />
   <frame tileid="367" duration="110" />
   <frame tileid="368" duration="110" />
   <frame tileid="369" duration="110" />
   <frame tileid="370" duration="110" />
   <frame tileid="371" duration="110" />
   <frame tileid="372" duration="110" />
   <frame tileid="373" duration="110" />
  </animation>
 </tile>
 <tile id="374">
  <animation>
   <frame tileid="374" duration="110" />
   <frame tileid="375" duration="110" />
   <frame tileid="376" duration="110" />
   <frame tileid="377" duration="110" />
   <frame tileid="378" duration="110" />
   <frame tileid="379" duration="110" />
   <frame tileid="380" duration="110" />
   <frame tileid="381" duration="110" />
   <frame tileid="382" duration="110" />
   <frame tileid="383" duration="110" />
   <frame tileid="384" duration="110" />
   <frame tileid="385" duration="110" />
  </animation>
 </tile>
 <tile id="386">
  <animation>
   <frame tileid="386" duration="300" />
   <frame tileid="387" duration="300" />
   <frame tileid="388" duration="300" />
   <frame tileid="389" duration="300" />
  </animation>
 </tile>
 <tile id="390">
  <animation>
   <frame tileid="390" duration="300" />
   <frame tileid="391" duration="300" />
   <frame tileid="392" duration="300" />
   <frame tileid="393" duration="300" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="Ground" type="mixed" tile="-1">
   <wangcolor name="Ground" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="1" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="2" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="3" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="4" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="5" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="6" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="7" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="8" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="9" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="10" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="11" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="12" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="13" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="14" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="15" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="16" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="17" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="18" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="19" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="20" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="21" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="22" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="23" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="24" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="26" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="27" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="28" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="29" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="30" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="31" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="32" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="33" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="34" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="35" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="36" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="37" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="38" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="39" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="41" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="42" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="43" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="44" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="45" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="46" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="47" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="48" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="49" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="50" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="51" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="52" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="53" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="54" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="55" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="56" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="57" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="58" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="59" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="60" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="61" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="62" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="63" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="64" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="65" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="66" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="67" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="68" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="69" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="70" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="71" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="72" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="73" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="74" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="75" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="76" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="77" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="78" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="79" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="80" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="81" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="82" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="83" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="84" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="85" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="86" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="87" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="88" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="89" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="90" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="91" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="92" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="93" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="94" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="95" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="96" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="97" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="98" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="99" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="100" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="101" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="102" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="103" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="104" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="105" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="106" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="107" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="108" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="109" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="110" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="111" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="112" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="113" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="114" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="115" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="116" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="117" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="118" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="119" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="120" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="121" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="122" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="123" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="124" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="125" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="126" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="127" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="128" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="129" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="130" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="131" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="132" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="133" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="134" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="135" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="136" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="137" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="138" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="139" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="140" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="141" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="142" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="143" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="144" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="145" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="146" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="147" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="148" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="149" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="150" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="151" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="152" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="153" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="154" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="155" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="156" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="157" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="158" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="159" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="160" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="161" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="162" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="163" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="164" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="165" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="166" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="167" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="168" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="169" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="170" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="171" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="172" wangid="0,0,0,0,0,0,0,0" />
   <wangtile tileid="173" wangid="0,0,0,0,0,0,0,0" />
   <wangtile tileid="174" wangid="0,0,0,0,0,0,0,0" />
   <wangtile tileid="175" wangid="0,0,0,0,0,0,0,0" />
   <wangtile tileid="176" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="177" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="178" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="179" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="180" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="181" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="182" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="183" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="184" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="185" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="186" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="187" wangid="0,0,0,0,0,0,1,0" />
  </wangset>
 </wangsets>
</tileset>
