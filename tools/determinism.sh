#!/usr/bin/env bash
# Verifies every recording in replays/ in four builds that differ in compiler, optimisation and processor.
# `./run determinism` installs and builds what this needs.
set -euo pipefail
shopt -s globstar
cd "$(dirname "${BASH_SOURCE[0]}")/.."

out=build/determinism
mkdir -p "$out"
flats=()
for replay in replays/**/*.trp; do
    flats+=("$out/${replay//\//_}.flat")
    build/release/tests/bin/flatten-replay "$replay" >"${flats[-1]}"
done

# check COMPILER FLAGS [EMULATOR]
check() {
    local folder=$out/$1${2%% *}
    cmake -S tests/determinism/portable -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER="$1" \
        -DCMAKE_CXX_FLAGS="$2" -DGENERATED="$PWD/build/release/content/generated" >/dev/null
    ninja -C "$folder" -j "$(nproc)" --quiet >&2
    printf '%-30s' "$1 ${2%% *}"
    "${@:3}" "$folder/verify-flat" "${flats[@]}"
}

# The tests have verified them already on x86-64, with g++ -O2 and clang -O1.
check clang++-22 -O3
check aarch64-linux-gnu-g++ "-O3 -static -Wno-psabi" qemu-aarch64    # Unsigned char.
check arm-linux-gnueabihf-g++ "-O1 -static -Wno-psabi" qemu-arm      # 32 bits, and no __int128.
check s390x-linux-gnu-g++ "-O0 -static" qemu-s390x                   # Big-endian.
