<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, so that importing this manages Usher's versions and no one else's. -->
  <groupId>dev.usher</groupId>
  <artifactId>usher-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>One version for every Usher artifact.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-auth-adapters</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-playwright-adapter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-gateway</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-examples</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
