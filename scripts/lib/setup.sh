# Sourced by the scripts. Each need_* function installs what the machine lacks, or says what to install.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/ferrocl-tools
gradle_version=9.3.1

die() {
    echo "$*" >&2
    exit 1
}

# debian_install PACKAGE...: installs those that are missing. Fails where apt or the right to use it is missing.
debian_install() {
    command -v apt-get >/dev/null || return 1
    local package missing=() sudo=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq >&2 &&
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_install FOLDER ARGUMENT...: installs conda-forge packages into $tools/FOLDER, once.
conda_install() {
    local folder=$tools/$1 conda
    shift
    [[ -e $folder/.complete ]] && return
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    echo "Installing ${*: -1} into $folder" >&2
    rm -rf "$folder"
    "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 &&
        touch "$folder/.complete"
}

need_toolchains() {
    command -v javac >/dev/null || debian_install default-jdk-headless || die "Install JDK 17 or newer, then try again."
    command -v cc >/dev/null || [[ $OSTYPE != linux* ]] || debian_install gcc libc6-dev || die "Install a C compiler, which Rust links with."
    PATH=$PATH:$HOME/.cargo/bin:$tools/rust/bin
    command -v cargo >/dev/null || conda_install rust rust || die "Install Rust 1.88 or newer (https://rustup.rs), then try again."
}

# Sets $gradle to a Gradle 9.
need_gradle() {
    gradle=$tools/gradle/bin/gradle
    [[ -e $tools/gradle/.complete ]] && return
    if command -v gradle >/dev/null && [[ $(gradle --version) == *"Gradle 9."* ]]; then
        gradle=gradle
    else
        conda_install gradle --no-deps "gradle=$gradle_version" || download_gradle ||
            die "Install Gradle 9 (https://gradle.org/install), then try again."
    fi
}

download_gradle() {
    local zip=$tools/gradle.zip
    mkdir -p "$tools" && rm -rf "$tools/gradle"
    curl -fsSL -o "$zip" "https://services.gradle.org/distributions/gradle-$gradle_version-bin.zip" &&
        (cd "$tools" && jar xf "$zip") && rm "$zip" && mv "$tools/gradle-$gradle_version" "$tools/gradle" &&
        chmod +x "$tools/gradle/bin/gradle" && touch "$tools/gradle/.complete"
}

# Installs PoCL on a Linux machine that has no OpenCL driver. If it cannot, the program says what to do.
need_driver() {
    [[ $OSTYPE == linux* ]] || return 0
    compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null || debian_install pocl-opencl-icd ocl-icd-libopencl1 || true
}

# jdk_home VERSION: prints the home of an installed JDK of that version, if there is one.
jdk_home() {
    local home number=$1
    ((number == 8)) && number=1.8
    for home in "$tools/jdk$1" ${JAVA_HOME:+"$JAVA_HOME"} /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
        "$HOME"/.sdkman/candidates/java/*; do
        [[ $home != "$tools"/* || -e $home/.complete ]] || continue
        if [[ -x $home/bin/javac && $("$home/bin/java" -version 2>&1) == *" version \"$number"[.\"]* ]]; then
            echo "$home"
            return
        fi
    done
    return 1
}

# Exports JDK8_HOME, JDK17_HOME and JDK25_HOME, the JDKs that the tests run programs on.
need_test_jdks() {
    local version variable home
    for version in 8 17 25; do
        variable=JDK${version}_HOME
        [[ -z ${!variable:-} ]] || continue
        jdk_home $version >/dev/null || conda_install "jdk$version" "openjdk=$version" || true
        home=$(jdk_home $version) || die "Install JDK $version and set $variable to its home, then try again."
        export "$variable=$home"
    done
}

# Puts first on the PATH a Rust that has the release's targets, and Zig as their linker.
need_cross_toolchain() {
    [[ $OSTYPE == linux* ]] || die "A build for all platforms runs on Linux."
    conda_install cross-rust rust-src rust-std-aarch64-unknown-linux-gnu rust-std-x86_64-apple-darwin \
        rust-std-aarch64-apple-darwin rust=1.94 || die "A build for all platforms takes its Rust from conda-forge: install micromamba."
    if [[ ! -x $tools/zig/bin/cargo-zigbuild ]]; then
        python3 -m venv "$tools/zig" || { debian_install python3-venv && python3 -m venv "$tools/zig"; } ||
            die "Install Python 3 with venv, which fetches the linker, then try again."
        "$tools/zig/bin/pip" install --quiet ziglang==0.15.2 cargo-zigbuild==0.24.1 >&2
    fi
    PATH=$tools/cross-rust/bin:$tools/zig/bin:$PATH
}
