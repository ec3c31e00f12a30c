<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="keep" tilewidth="16" tileheight="16" tilecount="448" columns="16">
 <image source="keep.png" width="256" height="448" />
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
 <tile id="368">
  <animation>
   <frame tileid="368" duration="240" />
   <frame tileid="369" duration="240" />
   <frame tileid="370" duration="240" />
   <frame tileid="371" duration="240" />
  </animation>
 </tile>
 <tile id="372">
  <animation>
   <frame tileid="372" duration="240" />
   <frame tileid="373" duration="240" />
   <frame tileid="374" duration="240" />
   <frame tileid="375" duration="240" />
  </animation>
 </tile>
 <tile id="376">
  <animation>
   <frame tileid="376" duration="240" />
   <frame tileid="377" duration="240" />
   <frame tileid="378" duration="240" />
   <frame tileid="379" duration="240" />
  </animation>
 </tile>
 <tile id="380">
  <animation>
   <frame tileid="380" duration="240" />
   <frame tileid="381" duration="240" />
   <frame tileid="382" duration="240" />
   <frame tileid="383" duration="240" />
  </animation>
 </tile>
 <tile id="390">
  <animation>
   <frame tileid="390" duration="110" />
   <frame tileid="391" duration="110" />
   <frame tileid="392" duration="110" />
   <frame tileid="393" duration="110" />
  </animation>
 </tile>
 <tile id="394">
  <animation>
   <frame tileid="394" duration="110" />
   <frame tileid="395" duration="110" />
   <frame tileid="396" duration="110" />
   <frame tileid="397" duration="110" />
  </animation>
 </tile>
 <tile id="398">
  <animation>
   <frame tileid="398" duration="110" />
   <frame tileid="399" duration="110" />
   <frame tileid="400" duration="110" />
   <frame tileid="401" duration="110" />
  </animation>
 </tile>
 <tile id="402">
  <animation>
   <frame tileid="402" duration="110" />
   <frame tileid="403" duration="110" />
   <frame tileid="404" duration="110" />
   <frame tileid="405" duration="110" />
  </animation>
 </tile>
 <tile id="406">
  <animation>
   <frame tileid="406" duration="110" />
   <frame tileid="407" duration="110" />
   <frame tileid="408" duration="110" />
   <frame tileid="409" duration="110" />
  </animation>
 </tile>
 <tile id="410">
  <animation>
   <frame tileid="410" duration="110" />
   <frame tileid="411" duration="110" />
   <frame tileid="412" duration="110" />
   <frame tileid="413" duration="110" />
  </animation>
 </tile>
 <tile id="414">
  <animation>
   <frame tileid="414" duration="110" />
   <frame tileid="415" duration="110" />
   <frame tileid="416" duration="110" />
   <frame tileid="417" duration="110" />
  </animation>
 </tile>
 <tile id="418">
  <animation>
   <frame tileid="418" duration="110" />
   <frame tileid="419" duration="110" />
   <frame tileid="420" duration="110" />
   <frame tileid="421" duration="110" />
  </animation>
 </tile>
 <tile id="422">
  <animation>
   <frame tileid="422" duration="110" />
   <frame tileid="423" duration="110" />
   <frame tileid="424" duration="110" />
   <frame tileid="425" duration="110" />
  </animation>
 </tile>
 <tile id="426">
  <animation>
   <frame tileid="426" duration="150" />
   <frame tileid="427" duration="150" />
   <frame tileid="428" duration="150" />
   <frame tileid="429" duration="150" />
  </animation>
 </tile>
 <tile id="430">
  <animation>
   <frame tileid="430" duration="150" />
   <frame tileid="431" duration="150" />
   <frame tileid="432" duration="150" />
   <frame tileid="433" duration="150" />
  </animation>
 </tile>
</tileset>
