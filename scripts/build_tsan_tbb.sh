#!/usr/bin/env bash
# Usage: build_tsan_tbb.sh JOBS. Builds Debian's oneTBB with ThreadSanitizer, once, and prints where it is installed.
# The sanitizer cannot see the packaged library's synchronisation, and so reports races in correct code.
set -euo pipefail

version=$(dpkg-query -W -f '${source:Version}' libtbb-dev)
folder=${XDG_CACHE_HOME:-$HOME/.cache}/hearsay-tsan/onetbb-$version

# Asks the system's own archives for source, through lists of our own, so that nothing outside the cache changes.
fetch_source() {
    local apt=$folder/apt list
    rm -rf "$apt"
    mkdir -p "$apt"/{sources,lists/partial,cache}
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ -f $list ]] || continue
        sed -E '/^deb-src /d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$apt/sources/${list##*/}"
    done
    local private=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/sources"
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)")
    apt-get "${private[@]}" update || echo "Some archives did not answer; trying with the others." >&2
    (cd "$apt" && apt-get "${private[@]}" source "onetbb=$version")
    mv "$apt"/onetbb-*/ "$folder/source"
    rm -rf "$apt"
}

if [[ ! -f $folder/done ]]; then
    [[ -d $folder/source ]] || fetch_source
    cmake -S "$folder/source" -B "$folder/build" -G Ninja --log-level=ERROR -DCMAKE_BUILD_TYPE=Debug \
        -DTBB_SANITIZE=thread -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF \
        -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON -DCMAKE_CXX_FLAGS=-w \
        -DCMAKE_INSTALL_PREFIX="$folder/installed" -DCMAKE_INSTALL_LIBDIR=lib
    cmake --build "$folder/build" -j "$1" --target install
    touch "$folder/done"
fi >&2
echo "$folder/installed"
