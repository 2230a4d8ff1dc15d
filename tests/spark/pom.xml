<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.ferrocl.examples</groupId>
  <artifactId>spark-job</artifactId>
  <version>1</version>
  <description>A Spark job with FerroCL shaded into its jar</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <ferrocl.repository>file://${project.basedir}/../../build/dist/maven</ferrocl.repository>
    <ferrocl.version>0.1.0</ferrocl.version>
  </properties>

  <repositories>
    <repository>
      <id>ferrocl</id>
      <url>${ferrocl.repository}</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.ferrocl</groupId>
      <artifactId>ferrocl-jocl</artifactId>
      <version>${ferrocl.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.12</artifactId>
      <version>3.5.7</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>spark-job</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <configuration>
          <compilerArgs>
            <arg>-Xlint:all,-options,-path,-processing</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <goals><goal>shade</goal></goals>
            <configuration><createDependencyReducedPom>false</createDependencyReducedPom></configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
