<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>user</artifactId>
  <version>1</version>
  <description>A user's project. Its profiles add what it may already have, after FerroCL, where that is weakest.</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <repositories>
    <repository>
      <id>ferrocl</id>
      <url>${ferrocl.repository}</url>
    </repository>
    <repository>
      <id>example</id>
      <url>file://${project.basedir}/../repository</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.ferrocl</groupId>
      <artifactId>ferrocl-jocl</artifactId>
      <version>${ferrocl.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>gluegen</id>
      <dependencies>
        <dependency>
          <groupId>org.jogamp.gluegen</groupId>
          <artifactId>gluegen-rt-main</artifactId>
          <version>2.3.2</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>transitive</id>
      <dependencies>
        <dependency>
          <groupId>example</groupId>
          <artifactId>imaging</artifactId>
          <version>1</version>
          <type>pom</type>
          <exclusions><exclusion><groupId>org.jogamp.jocl</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>
</project>
