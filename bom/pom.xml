<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, so that importing this manages Usher's versions and Playwright's, and no others. -->
  <groupId>dev.usher</groupId>
  <artifactId>usher-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>usher-bom</name>
  <description>One version for every Usher artifact, and the Playwright that they are built on.</description>
  <url>https://usher.dev</url>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The Usher contributors</name>
    </developer>
  </developers>

  <scm>
    <url>https://usher.dev</url>
    <connection>scm:git:https://usher.dev</connection>
  </scm>

  <properties>
    <playwright.version>1.64.0</playwright.version>
  </properties>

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
        <artifactId>usher-desktop</artifactId>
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
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-tools</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-mcp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-langchain4j</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-spring-ai</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.usher</groupId>
        <artifactId>usher-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <!-- Its driver and Node.js follow it, so they are not named. -->
      <dependency>
        <groupId>com.microsoft.playwright</groupId>
        <artifactId>playwright</artifactId>
        <version>${playwright.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
