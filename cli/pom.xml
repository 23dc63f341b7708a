<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.usher</groupId>
    <artifactId>usher-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>usher-cli</artifactId>
  <name>usher-cli</name>
  <description>The usher command.</description>

  <properties>
    <module.name>dev.usher.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-auth-adapters</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-playwright-adapter</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-gateway</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-desktop</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-examples</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-imap</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-mcp</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <!-- The command is target/usher.jar with the folder target/lib beside it. -->
  <build>
    <finalName>usher</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.usher.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
              <useUniqueVersions>false</useUniqueVersions>
            </manifest>
            <manifestEntries>
              <!-- For SQLite's library, on the JDKs that would otherwise warn at each start. -->
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <overWriteSnapshots>true</overWriteSnapshots>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
