#!/usr/bin/env bash
# Usage: install.sh [--check] NEED... Installs what is missing of the packages that packages.txt lists for those needs.
# With --check it installs nothing, and fails if any is missing.
set -euo pipefail

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]; }

missing=()
while read -r need package command; do
    [[ -n $need && " $* " == *" $need "* ]] || continue
    if [[ -n $command ]] && command -v "$command" >/dev/null; then continue; fi
    is_installed "$package" || missing+=("$package")
done <"$(dirname "$0")/packages.txt"
((${#missing[@]})) || exit 0
[[ $1 != --check ]] || exit 1

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Going on as if it had the equivalents of: ${missing[*]}" >&2
    exit 0
fi
as_root=()
if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
    as_root=(sudo)
fi
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq >&2 || echo "Some package lists are out of date; trying with those at hand." >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
