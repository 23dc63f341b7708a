<property name="plugin-{id}" type="string" value="launcher">
  <property name="items" type="array"><value type="string" value="item.desktop"/></property>
</property>
