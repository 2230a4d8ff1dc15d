# Part of scripts/test-release: new projects outside the checkout use FerroCL as docs/installing.md says.
# shellcheck shell=bash disable=SC2154
need_gradle
outside=$scratch/outside
cp -R "$root/tests/packaging/outside" "$outside"
for project in gradle maven source; do
    mkdir -p "$outside/$project/src/main/java"
    cp "$root/java/examples/src/main/java/org/ferrocl/examples/Squares.java" "$outside/$project/src/main/java"
done

one_line() { tr '\n' ' '; }

gradle_run() {
    "$gradle" -Dorg.gradle.daemon.idletimeout=30000 --quiet --project-dir "$outside/$1" -PferroclRepository="$dist/maven" \
        -PferroclVersion="$version" "${@:2}" run 2>&1 | one_line
}

gradle_refuses() { ! gradle_run gradle -Palso="$1"; }

maven_run() {
    local target=$outside/maven/target
    rm -rf "$target"
    maven --file "$outside/maven" "$@" compile dependency:copy-dependencies &&
        {
            java -cp "$target/classes:$target/dependency/*" org.ferrocl.examples.Squares &&
                echo "Class path:" && find "$target/dependency" -regex '.*/[^/]*\(jocl[^/]*\|gluegen-rt-[0-9.]*jar\)' -printf '%f\n' | sort
        } | one_line
}

# The kernel ran, on our JOCL alone and that GlueGen.
ran_with() { echo "4 squared is 16.0 +Class path: \[?ferrocl-jocl-$version.jar,? gluegen-rt-$1.jar\]? *$"; }

expect "Gradle: one dependency" "$(ran_with 2.6.0)" gradle_run gradle
expect "Gradle: keeps GlueGen 2.3.2" "$(ran_with 2.3.2)" gradle_run gradle -Palso=org.jogamp.gluegen:gluegen-rt-main:2.3.2
expect "Gradle: swaps a transitive JOCL" "$(ran_with 2.3.2)" gradle_run gradle -Palso=example:imaging:1 -Pexclude
expect "Gradle: refuses both JOCLs" "capability 'org.jogamp.jocl:jocl" gradle_refuses example:imaging:1
expect "Gradle: JavaCL resolves" "4 squared is 16.0" gradle_run gradle -Palso="org.ferrocl:ferrocl-javacl:$version"
expect "Gradle: refuses both JavaCLs" "capability 'com.nativelibs4java:javacl" \
    gradle_refuses "org.ferrocl:ferrocl-javacl:$version,com.nativelibs4java:javacl:1.0.0-RC4"

expect "Maven: one dependency" "$(ran_with 2.6.0)" maven_run
expect "Maven: keeps GlueGen 2.3.2" "$(ran_with 2.3.2)" maven_run -Pgluegen
expect "Maven: swaps a transitive JOCL" "$(ran_with 2.3.2)" maven_run -Ptransitive

git init --quiet --bare --initial-branch=main "$scratch/ferrocl.git"
git -C "$scratch/ferrocl.git" fetch --quiet --update-shallow "$root" HEAD:main
expect "Gradle: builds the last commit from git" "4 squared is 16.0" gradle_run source -PferroclGit="file://$scratch/ferrocl.git"
