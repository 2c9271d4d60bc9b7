#!/usr/bin/env bash
# Usage: make_secrets.sh [HOST]. Fills secrets/ beside this script with what is missing of the login secret, Grafana's
# password, and a self-signed certificate for HOST (localhost).
set -euo pipefail
host=${1:-localhost}
folder=$(dirname "$0")/secrets

# Compose mounts each file as it is, for a user of the container. So the files are open to all, and the folder is not.
install -d -m 700 "$folder"
cd "$folder"
for name in secret grafana_password; do
    [[ -s $name ]] || openssl rand -hex 32 >"$name"
done
if [[ ! -s tls.crt ]]; then
    name_type=DNS
    [[ ! $host =~ ^[0-9.]+$|: ]] || name_type=IP
    output=$(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 365 -subj "/CN=$host" \
        -addext "subjectAltName=$name_type:$host" -keyout tls.key -out tls.crt 2>&1) || { echo "$output" >&2; exit 1; }
fi
chmod 644 ./*
