#!/usr/bin/env bash
# Usage: check_image.sh [--base-only]. Builds the Dockerfile without Docker, and runs a world in the image. Needs root.
# The base is made from this machine's apt sources, as a stand-in for debian:12-slim, so no image is pulled.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
store=${HEARSAY_IMAGE_STORE:-${XDG_CACHE_HOME:-$HOME/.cache}/hearsay-image}
export BUILDAH_ISOLATION=chroot

in_store() { buildah --root "$store/store" --runroot "$store/run" --storage-driver vfs "$@"; }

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

mkdir -p "$store"
in_store inspect --type image debian:12-slim >/dev/null 2>&1 || make_base
[[ ${1:-} != --base-only ]] || exit 0

# The build uses this machine's npm mirror, and trusts the certificates that this machine does.
mirror=(--build-arg "NPM_CONFIG_REGISTRY=$(npm config get registry 2>/dev/null || true)"
    --volume "${NODE_EXTRA_CA_CERTS:-/etc/ssl/certs/ca-certificates.crt}:/opt/certificates.pem:ro"
    --build-arg NODE_EXTRA_CA_CERTS=/opt/certificates.pem)
# Unlike the default format, Docker's keeps the health check.
in_store build --pull-never --format docker "${mirror[@]}" -t hearsay "$root"
container=$(in_store from --pull-never hearsay)
trap 'in_store rm "$container" >/dev/null' EXIT
[[ $(in_store run "$container" -- id -u) != 0 ]] || { echo "The image runs as root." >&2; exit 1; }
in_store run "$container" -- grep -q '<canvas' /usr/local/bin/hearsay || { echo "The image has no viewer." >&2; exit 1; }
in_store run "$container" -- hearsay run wilds --ticks 200
in_store run "$container" -- hearsay test village
echo "The image builds, and runs a world as a user who is not root."
