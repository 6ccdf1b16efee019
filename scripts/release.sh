#!/usr/bin/env bash
# Builds the archives that need nothing installed, and their checksums, in target/archives.
#
#     scripts/release.sh [linux] [windows]
#
# With no argument it builds both. It runs on x86-64 Linux, and docs/releases.md says what it needs.
set -euo pipefail
cd "$(dirname "$0")/.."

target_dir=${CARGO_TARGET_DIR:-target}
archives=$target_dir/archives
version=$(cargo pkgid | sed 's/.*[#@]//')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "release.sh: $*" >&2
    exit 1
}

need() {
    command -v "$1" >/dev/null || fail "$1 is missing. On Debian, it is in the package $2."
}

has_std() {
    [ -d "$(rustc --print target-libdir --target "$1")" ]
}

# The arguments are a target, and any further flags for Cargo.
build() {
    cargo build --profile dist --locked --target "$@"
}

# Gathers a program and its documentation in a folder of the given name.
gather() {
    local name=$1 program=$2
    mkdir "$scratch/$name"
    cp -R "$program" README.md CHANGELOG.md config docs examples "$scratch/$name"
}

linux() {
    local target=x86_64-unknown-linux-musl name=laststick-$version-linux-x86_64
    if has_std $target; then
        need musl-gcc musl-tools
    else
        echo "Rust has no $target here, so glibc is linked in instead." >&2
        target=x86_64-unknown-linux-gnu
    fi
    RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static" build $target

    local program=$target_dir/$target/dist/laststick headers
    headers=$(objdump -p "$program")
    if grep -E 'NEEDED|INTERP' <<<"$headers"; then
        fail "$program is not static."
    fi
    gather "$name" "$program"
    tar -czf "$scratch/$name.tar.gz" --owner 0 --group 0 -C "$scratch" "$name"
    mv "$scratch/$name.tar.gz" "$archives"
}

windows() {
    local target=x86_64-pc-windows-gnu name=laststick-$version-windows-x86_64
    need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
    need zip zip
    if has_std $target; then
        build $target
    elif [ -d "$(rustc --print sysroot)/lib/rustlib/src" ]; then
        echo "Rust has no $target here, so its standard library is built from source." >&2
        RUSTC_BOOTSTRAP=1 build $target -Zbuild-std
    else
        fail "Rust has no $target. Run: rustup target add $target"
    fi

    # The names of MinGW's own libraries begin with "lib", and none of those comes with Windows.
    local program=$target_dir/$target/dist/laststick.exe headers
    headers=$(x86_64-w64-mingw32-objdump -p "$program")
    if grep -i 'DLL Name: lib' <<<"$headers"; then
        fail "$program needs a DLL beside it."
    fi
    gather "$name" "$program"
    # Windows unpacks an archive into a new folder by itself, so this one has none inside.
    (cd "$scratch/$name" && zip -qr "../$name.zip" .)
    mv "$scratch/$name.zip" "$archives"
}

[ $# -gt 0 ] || set -- linux windows
mkdir -p "$archives"
for system in "$@"; do
    case $system in
    linux) linux ;;
    windows) windows ;;
    *) fail "there is no archive for $system. Give linux, windows or nothing." ;;
    esac
done

cd "$archives"
sha256sum "laststick-$version"-* | tee SHA256SUMS
echo "The archives are in $PWD"
