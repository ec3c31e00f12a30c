<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="meadow" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="meadow_tiles.png" width="256" height="96" />
 <tile id="0">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="physics" value="solid" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="19">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="physics" value="solid" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="21">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="physics" value="solid" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="23">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="physics" value="solid" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="25">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="physics" value="solid" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="27">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="physics" value="solid" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="29">
  <properties>
   <property name="physics" value="solid" />
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="physics" value="one_way" />
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="physics" value="one_way" />
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="physics" value="one_way" />
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="physics" value="ladder" />
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="physics" value="hazard" />
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="physics" value="water" />
  </properties>
  <animation>
   <frame tileid="35" duration="150" />
   <frame tileid="36" duration="150" />
   <frame tileid="37" duration="150" />
   <frame tileid="38" duration="150" />
  </animation>
 </tile>
 <tile id="39">
  <properties>
   <property name="physics" value="water" />
  </properties>
  <animation>
   <frame tileid="39" duration="300" />
   <frame tileid="40" duration="300" />
   <frame tileid="41" duration="300" />
   <frame tileid="42" duration="300" />
  </animation>
 </tile>
 <tile id="43">
  <animation>
   <frame tileid="43" duration="300" />
   <frame tileid="44" duration="300" />
   <frame tileid="45" duration="300" />
   <frame tileid="46" duration="300" />
  </animation>
 </tile>
 <tile id="47">
  <animation>
   <frame tileid="47" duration="300" />
   <frame tileid="48" duration="300" />
   <frame tileid="49" duration="300" />
   <frame tileid="50" duration="300" />
  </animation>
 </tile>
</tileset>
