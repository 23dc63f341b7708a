<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.usher</groupId>
    <artifactId>usher-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>usher-mcp</artifactId>
  <name>usher-mcp</name>
  <description>Usher's tools as a Model Context Protocol server.</description>

  <properties>
    <module.name>dev.usher.mcp</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-tools</artifactId>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson2</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-server</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-gateway</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
