<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.usher</groupId>
    <artifactId>usher-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>usher-imap</artifactId>
  <name>usher-imap</name>
  <description>Reads a user's login codes and links from an IMAP mailbox.</description>

  <properties>
    <module.name>dev.usher.imap</module.name>
    <!-- It has no API of its own. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.angus</groupId>
      <artifactId>angus-mail</artifactId>
    </dependency>
  </dependencies>
</project>
