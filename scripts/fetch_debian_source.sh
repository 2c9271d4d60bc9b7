#!/usr/bin/env bash
# Usage: fetch_debian_source.sh PACKAGE FOLDER. Unpacks the source of an installed Debian package as FOLDER.
# It asks the system's own archives through lists of its own, so that nothing outside FOLDER changes.
set -euo pipefail

source=$(dpkg-query -W -f '${source:Package}' "$1")
version=$(dpkg-query -W -f '${source:Version}' "$1")
apt=$2.apt
rm -rf "$apt" "$2"
mkdir -p "$apt"/{sources,lists/partial,cache}
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ -f $list ]] || continue
    sed -E '/^deb-src /d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$apt/sources/${list##*/}"
done
private=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/sources"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)")
apt-get "${private[@]}" update || echo "Some archives did not answer; trying with the others." >&2
# An archive drops a version once it has a newer one.
(cd "$apt" && { apt-get "${private[@]}" source "$source=$version" || apt-get "${private[@]}" source "$source"; })
mv "$apt/$source"-*/ "$2"
rm -rf "$apt"
