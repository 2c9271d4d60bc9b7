#!/usr/bin/env bash
# Usage: build_tsan_tbb.sh JOBS. Builds Debian's oneTBB with ThreadSanitizer, once, and prints where it is installed.
# The sanitizer cannot see the packaged library's synchronisation, and so reports races in correct code.
set -euo pipefail

version=$(dpkg-query -W -f '${source:Version}' libtbb-dev)
folder=${XDG_CACHE_HOME:-$HOME/.cache}/hearsay-tsan/onetbb-$version

if [[ ! -f $folder/done ]]; then
    [[ -d $folder/source ]] || "$(dirname "$0")/fetch_debian_source.sh" libtbb-dev "$folder/source"
    cmake -S "$folder/source" -B "$folder/build" -G Ninja --log-level=ERROR -DCMAKE_BUILD_TYPE=Debug \
        -DTBB_SANITIZE=thread -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF \
        -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON -DCMAKE_CXX_FLAGS=-w \
        -DCMAKE_INSTALL_PREFIX="$folder/installed" -DCMAKE_INSTALL_LIBDIR=lib
    cmake --build "$folder/build" -j "$1" --target install
    touch "$folder/done"
fi >&2
echo "$folder/installed"
