name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - {platform: linux-x86_64, runner: ubuntu-24.04}
          - {platform: linux-aarch64, runner: ubuntu-24.04-arm}
          - {platform: windows-x86_64, runner: windows-2025, loader: Library/bin/OpenCL.dll}
          - {platform: macos-x86_64, runner: macos-15-intel, loader: lib/libOpenCL.dylib}
          - {platform: macos-aarch64, runner: macos-15, loader: lib/libOpenCL.dylib}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: zulu
          # The last is the default.
          java-version: |
            8
            25
            17
      - name: Name the JDKs for the tests
        run: |
          for version in 8 17 25; do
            home=JAVA_HOME_${version}_${RUNNER_ARCH}
            echo "JDK${version}_HOME=${!home}" >>"$GITHUB_ENV"
          done
      - uses: gradle/actions/setup-gradle@v4
        with:
          gradle-version: 9.3.1

      - name: Run every test
        if: runner.os == 'Linux'
        run: scripts/test

      - name: Install PoCL
        if: matrix.loader
        id: pocl
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: opencl
          create-args: --override-channels --channel conda-forge pocl khronos-opencl-icd-loader
      # The other test projects need Linux for the test driver and the stock libraries' natives.
      - name: Test the Rust crates, the loader, the doctor and the examples
        if: matrix.loader
        shell: bash -el {0}
        env:
          FERROCL_OPENCL: ${{ steps.pocl.outputs.environment-path }}/${{ matrix.loader }}
        run: |
          cargo test --locked --workspace --exclude ferrocl-test-driver
          scripts/gradle :packaging-tests:test -x cargoTestDriver

  release:
    name: All five platforms in one jar
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: zulu
          java-version: 17
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/dist --all-platforms
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: build/dist
      - run: scripts/test-release projects spark
