<?xml version="1.0" encoding="UTF-8"?>
<!-- scripts/check-release lays examples/consumers beside this, to build them in one run of Maven. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>consumers</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>floors</module>
    <module>spring-boot/pom-3.2.xml</module>
    <module>spring-boot</module>
    <module>okhttp-4</module>
    <module>own-playwright</module>
    <module>selenide</module>
    <module>testng</module>
    <module>cucumber</module>
    <module>module-path</module>
  </modules>
</project>
