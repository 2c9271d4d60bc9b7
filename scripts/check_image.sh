#!/usr/bin/env bash
# Usage: check_image.sh [--base-only | --no-build]. Builds the Dockerfile without Docker, with the compiler flags in
# CMAKE_FLAGS, and holds the image to tests/deploy/container_test.py. Needs root.
# The base is made from this machine's apt sources, as a stand-in for debian:12-slim, so no image is pulled.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
store=${HEARSAY_IMAGE_STORE:-${XDG_CACHE_HOME:-$HOME/.cache}/hearsay-image}
export BUILDAH_ISOLATION=chroot
buildah=(buildah --root "$store/store" --runroot "$store/run" --storage-driver vfs)

in_store() { "${buildah[@]}" "$@"; }

make_base() {
    local sources=/etc/apt/sources.list.d/debian.sources container
    [[ -f $sources ]] || sources=/etc/apt/sources.list
    mmdebstrap --variant=minbase --mode=root bookworm "$store/base.tar" "$sources"
    container=$(in_store from scratch)
    in_store add -q "$container" "$store/base.tar" /
    in_store config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
    in_store commit -q --rm "$container" debian:12-slim
    rm "$store/base.tar"
}

build_image() {
    local cache
    cache=$(ccache --get-config cache_dir)
    mkdir -p "$cache"
    # The build uses this machine's npm mirror and compiler cache, and trusts the certificates that this machine does.
    # Unlike the default format, Docker's keeps the health check.
    in_store build --pull-never --format docker -t hearsay \
        --build-arg "NPM_CONFIG_REGISTRY=$(npm config get registry 2>/dev/null || true)" \
        --volume "${NODE_EXTRA_CA_CERTS:-/etc/ssl/certs/ca-certificates.crt}:/opt/certificates.pem:ro" \
        --build-arg NODE_EXTRA_CA_CERTS=/opt/certificates.pem \
        --volume "$cache:/opt/ccache" --build-arg CCACHE_DIR=/opt/ccache \
        --build-arg "CCACHE_MAXSIZE=$(ccache --get-config max_size)" --build-arg "CMAKE_FLAGS=${CMAKE_FLAGS:-}" "$root"
}

mkdir -p "$store"
in_store inspect --type image debian:12-slim >/dev/null 2>&1 || make_base
[[ ${1:-} != --base-only ]] || exit 0
[[ ${1:-} == --no-build ]] || build_image

container=$(in_store from --pull-never hearsay)
trap 'in_store rm "$container" >/dev/null' EXIT
cd "$root/tests/deploy"
HEARSAY_BUILDAH=${buildah[*]@Q} HEARSAY_CONTAINER=$container PYTHONPATH=../system \
    /usr/bin/python3 -B -m unittest --verbose container_test
