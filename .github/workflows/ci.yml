name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: cargo test --locked --no-fail-fast

  archives:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Install the cross compilers
        run: |
          sudo apt-get update
          sudo apt-get install --yes gcc-mingw-w64-x86-64 musl-tools zip
          rustup target add x86_64-pc-windows-gnu x86_64-unknown-linux-musl
      - run: scripts/release.sh
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: target/archives
          if-no-files-found: error

  release-checks:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/release-checks
        shell: bash -el {0}

  release:
    if: github.ref_type == 'tag'
    needs: [test, archives, release-checks]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archives
      - name: Attach the archives to the tag
        # If the tag is not the version in Cargo.toml, no archive matches and the step fails.
        run: >-
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          "laststick-${GITHUB_REF_NAME#v}"-* SHA256SUMS
