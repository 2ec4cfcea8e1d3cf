#!/bin/sh
# Makes sure of a Rust that builds for wasm32-unknown-unknown, and prints the folder of its cargo.
# It takes the first of: $QUICKDASH_WASM_RUST (such a folder), the Rust on PATH if it has the
# target or rustup can add it, and conda-forge's Rust, installed once into the user's cache.
set -eu

target=wasm32-unknown-unknown
version=1.96.0
cache=${XDG_CACHE_HOME:-$HOME/.cache}/quickdash/rust-$version

has_target() {
    [ -x "$1/rustc" ] && [ -d "$("$1/rustc" --print target-libdir --target $target)" ]
}

on_path=$(dirname "$(command -v rustc || echo .)")
for folder in "${QUICKDASH_WASM_RUST:-$on_path}" "$on_path" "$cache/bin"; do
    if has_target "$folder"; then
        echo "$folder"
        exit
    fi
done

if rustup target add $target >/dev/null 2>&1 && has_target "$on_path"; then
    echo "$on_path"
elif command -v micromamba >/dev/null; then
    # A standard library fits only its own compiler, so the whole toolchain comes along.
    host=$(rustc -vV | sed -n 's/^host: //p')
    micromamba create -q -y -p "$cache" -c conda-forge --no-deps \
        "rust=$version" "rust-std-$host=$version" "rust-std-$target=$version" >&2
    echo "$cache/bin"
else
    echo "error: no Rust here builds for $target; run \`rustup target add $target\`" >&2
    exit 1
fi
