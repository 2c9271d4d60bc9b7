#!/usr/bin/env bash
# Installs the npm packages of each client in client-sdk/ whose lock file has changed since its last install.
set -euo pipefail
cd "$(dirname "$0")/.."

for lock in client-sdk/*/package-lock.json; do
    folder=$(dirname "$lock")
    stamp=$folder/node_modules/.installed-lock.json
    if [[ ! -f $lock ]] || cmp -s "$lock" "$stamp"; then continue; fi
    echo "Installing the npm packages of $folder" >&2
    (cd "$folder" && npm ci --prefer-offline --no-audit --no-fund --loglevel=error >&2)
    mkdir -p "$folder/node_modules"
    cp "$lock" "$stamp"
done
