#!/usr/bin/env bash
# Verifies every recording in replays/ with two compilers, two levels of optimisation and three more processors.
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

check g++ -O0
check g++ -O3
check clang++-22 -O0
check clang++-22 -O3
check aarch64-linux-gnu-g++ "-O2 -static -Wno-psabi" qemu-aarch64
check arm-linux-gnueabihf-g++ "-O2 -static -Wno-psabi" qemu-arm
check s390x-linux-gnu-g++ "-O2 -static" qemu-s390x
