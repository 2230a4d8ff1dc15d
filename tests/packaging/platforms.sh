# Part of scripts/test-release: looks into the five native libraries, and runs those that x86-64 Linux can emulate.
# shellcheck shell=bash disable=SC2154
debian_install binutils file qemu-user wine wine64 || die "The emulators are installed from Debian's packages."

natives=$scratch/org/ferrocl/natives
core=$dist/doctor/ferrocl-core.jar
(cd "$scratch" && jar xf "$core" org/ferrocl/natives)

newest_glibc() { readelf --version-info "$1" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1; }

# Debian's arm64 Java and PoCL, unpacked into a folder. The machine's own package lists are left alone.
need_arm_root() {
    arm=$tools/arm64
    [[ -e $arm/.complete ]] && return
    local apt=$scratch/apt package link
    local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
        -o Dir::State::lists="$apt/lists" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt")
    rm -rf "$arm"
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$arm/emulated" && touch "$apt/status"
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install --yes --download-only --no-install-recommends \
        default-jre-headless pocl-opencl-icd ocl-icd-libopencl1 >/dev/null
    for package in "$apt"/archives/*.deb; do dpkg --extract "$package" "$arm"; done
    find "$arm" -type l -lname '/*' | while read -r link; do ln -sfn "$arm$(readlink "$link")" "$link"; done
    # PoCL starts a linker for each kernel, and QEMU does not follow a program into another.
    printf '#!/bin/sh\nexec qemu-aarch64 -L %q %q "$@"\n' "$arm" "$arm/usr/bin/ld" >"$arm/emulated/ld"
    chmod +x "$arm/emulated/ld"
    touch "$arm/.complete"
}

arm_java() {
    COMPILER_PATH=$arm/emulated OCL_ICD_VENDORS=$arm/etc/OpenCL/vendors XDG_CACHE_HOME=$scratch/cache \
        timeout 600 qemu-aarch64 -cpu cortex-a72 -L "$arm" -E LD_LIBRARY_PATH="$arm/usr/lib/aarch64-linux-gnu" \
        "$arm/usr/lib/jvm/default-java/bin/java" "$@"
}

# Wine's OpenCL.dll passes calls on to this machine's driver.
windows_java() {
    WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' WINEPATH=$scratch \
        timeout 600 wine "$tools/windows-jdk/Library/lib/jvm/bin/java.exe" "$@" ||
        # At exit Wine ends threads with SIGQUIT, whose handler PoCL has replaced. The stock JOCL meets that too.
        (($? == 128 + 3))
}

expect "linux-x86_64: needs glibc 2.17 at most" '^GLIBC_2\.([0-9]|1[0-7])(\.|$)' newest_glibc "$natives"/linux-x86_64/*
expect "linux-aarch64: needs glibc 2.17" '^GLIBC_2\.17$' newest_glibc "$natives"/linux-aarch64/*
expect "macos-x86_64: is a library" 'Mach-O 64-bit x86_64 dynamically linked shared' file "$natives"/macos-x86_64/*
expect "macos-aarch64: is a library" 'Mach-O 64-bit arm64 dynamically linked shared' file "$natives"/macos-aarch64/*

need_arm_root
conda_install windows-jdk --platform win-64 --no-deps openjdk=17 || die "The Windows JDK comes from conda-forge: install micromamba."
"$tools/zig/bin/python" -m ziglang cc -Qunused-arguments -g -fno-sanitize=all -shared -target x86_64-windows-gnu \
    -o "$scratch/bcryptprimitives.dll" "$root/tests/packaging/bcryptprimitives.c" -ladvapi32
jars=("$dist"/jocl/*.jar "$dist"/examples/*.jar)
for way in "linux-x86_64 java :" "linux-aarch64 arm_java :" "windows-x86_64 windows_java ;"; do
    read -r platform java separator <<<"$way"
    expect "$platform: the doctor" "Everything works" "$java" -jar "$core"
    expect "$platform: a JOCL program" "4 squared is 16.0" \
        "$java" -cp "$(IFS=$separator && echo "${jars[*]}")" org.ferrocl.examples.Squares
done
