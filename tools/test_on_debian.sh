#!/usr/bin/env bash
# Runs `./run test` on a copy of the checkout, in a minimal Debian of another release: test_on_debian.sh SUITE [CTEST ARGUMENT...]
# The system is kept in build/SUITE, so a second run compiles only what has changed. It needs root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

suite=$1
system=$PWD/build/$suite
if ((EUID != 0)); then
    echo "debootstrap and chroot need root: run this with sudo." >&2
    exit 2
fi

if [[ ! -e $system/.complete ]]; then
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    mkdir -p "$system"
    debootstrap --variant=minbase "$suite" "$system" "${mirror:?apt lists no Debian mirror: run apt-get update}" >&2
    touch "$system/.complete"
fi
cp --dereference --remove-destination /etc/hosts /etc/resolv.conf "$system/etc/"

mkdir -p "$system/src/checkout"
find "$system/src/checkout" -mindepth 1 -maxdepth 1 ! -name build -exec rm -r {} +
git ls-files -z --cached --others --exclude-standard | tar --create --null --files-from=- --ignore-failed-read |
    tar --extract --directory="$system/src/checkout"

# The mounts and processes end with these namespaces. The tests make namespaces of their own, which the kernel refuses
# inside a chroot, so this becomes the real root.
# shellcheck disable=SC2016 # The inner shell expands them.
exec unshare --mount --pid --fork --kill-child sh -ec '
    mount --bind "$0" "$0"
    cd "$0"
    mount -t proc proc proc
    mount --rbind /dev dev
    mount --rbind /sys sys
    pivot_root . mnt
    umount --lazy /mnt
    env --ignore-environment HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin /src/checkout/run test "$@"
' "$system" "${@:2}"
