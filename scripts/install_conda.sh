#!/usr/bin/env bash
# Usage: install_conda.sh PACKAGE[=VERSION]... Prints the folder that holds those packages of conda-forge, with their
# programs in its bin/, after installing them there if need be. The folder is a cache outside the checkout.
# Without micromamba it exits 77, which tests take as a skip; when CI is set it fails, since CI must skip nothing.
set -euo pipefail

(($#)) || { echo "Usage: install_conda.sh PACKAGE[=VERSION]..." >&2; exit 2; }
cache=${XDG_CACHE_HOME:-$HOME/.cache}/hearsay-conda
folder=$cache/${1%%[=<>]*}-$(echo "$*" | sha256sum | cut -c1-8)

if [[ ! -f $folder/.installed ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "This needs $* from conda-forge. To have it installed, put micromamba on the PATH." >&2
        [[ -z ${CI:-} ]] || exit 1
        exit 77
    fi
    mkdir -p "$cache"
    exec 9>"$cache/lock" # Tests run side by side.
    flock 9
    if [[ ! -f $folder/.installed ]]; then
        echo "Installing $* into $folder" >&2
        rm -rf "$folder"
        micromamba create --quiet --yes --root-prefix "$cache/root" --prefix "$folder" \
            --override-channels --channel conda-forge "$@" >&2
        touch "$folder/.installed"
    fi
fi
echo "$folder"
