#!/usr/bin/env bash
# Usage: unpack_debian.sh PACKAGE... Prints a folder into which those Debian packages are unpacked, in a cache outside
# the checkout. For servers that a test starts itself: installing them would also start them as services.
# Without apt-get it exits 77, which tests take as a skip; when CI is set it fails.
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/hearsay-debian
folder=$cache/$1-$(echo "$*" | sha256sum | cut -c1-8)
mkdir -p "$cache"
exec 9>"$cache/lock"
flock 9

if [[ ! -f $folder/.unpacked ]]; then
    if ! command -v apt-get >/dev/null; then
        echo "This needs Debian's $*, and this system has no apt-get." >&2
        [[ -z ${CI:-} ]] || exit 1
        exit 77
    fi
    rm -rf "$folder"
    mkdir -p "$folder/lists/partial"
    cd "$folder"
    # Package lists of its own, since the system's may be stale and only root can renew them.
    apt=(apt-get -qq -o "Dir::State::Lists=$folder/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
        -o "APT::Sandbox::User=$(id -un)")
    apt-get -qq download "$@" 2>/dev/null || { "${apt[@]}" update && "${apt[@]}" download "$@"; } >&2
    for package in ./*.deb; do dpkg-deb --extract "$package" .; done
    rm -r ./*.deb lists
    touch .unpacked
fi
echo "$folder"
