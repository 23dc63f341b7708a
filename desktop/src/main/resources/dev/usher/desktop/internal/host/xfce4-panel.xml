<?xml version="1.0" encoding="UTF-8"?>
<channel name="xfce4-panel" version="1.0">
  <property name="configver" type="int" value="2"/>
  <property name="panels" type="array">
    <value type="int" value="1"/>
    <property name="dark-mode" type="bool" value="true"/>
    <property name="panel-1" type="empty">
      <property name="position" type="string" value="p=12;x=0;y=0"/>
      <property name="position-locked" type="bool" value="true"/>
      <property name="length" type="uint" value="100"/>
      <property name="size" type="uint" value="44"/>
      <property name="plugin-ids" type="array">
        {ids}
        <value type="int" value="99"/>
      </property>
    </property>
  </property>
  <property name="plugins" type="empty">
    {launchers}
    <property name="plugin-99" type="string" value="tasklist"/>
  </property>
</channel>
