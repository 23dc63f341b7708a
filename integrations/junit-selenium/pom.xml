<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.usher</groupId>
    <artifactId>usher-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>usher-junit-selenium</artifactId>
  <name>usher-junit-selenium</name>
  <description>usher-junit and usher-selenium, without Playwright. It has no code of its own.</description>

  <properties>
    <module.name>dev.usher.junit.selenium</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-junit</artifactId>
      <exclusions>
        <exclusion>
          <groupId>dev.usher</groupId>
          <artifactId>usher-playwright-adapter</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-selenium</artifactId>
    </dependency>
  </dependencies>
</project>
