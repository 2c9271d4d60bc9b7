#!/usr/bin/env bash
# Usage: make_root.sh PROGRAM FOLDER. Fills FOLDER with all that the image holds: the program, the libraries that it
# links, the certificate authorities, and the tools that `saved-world` needs, copied from this Debian system.
set -euo pipefail
program=$1 root=$2

# Adds a packaged file, with the package's licence, and its record where vulnerability scanners look for it.
add() {
    local package
    install -D "$1" "$root$1"
    package=$(dpkg-query --search "*$(realpath "$1" | sed 's,^/usr,,')" | head -n1 | cut -d: -f1)
    dpkg-query --status "$package" >"$root/var/lib/dpkg/status.d/$package"
    local licence=/usr/share/doc/$package/copyright
    [[ ! -f $licence ]] || install -D -m 644 "$licence" "$root$licence"
}

umask 022
mkdir -p "$root"/{bin,data,dev,etc,proc,run,sys,tmp,var/lib/dpkg/status.d,var/lib/hearsay}
chmod 1777 "$root/tmp"
install -D --strip "$program" "$root/usr/local/bin/hearsay"
install "$(dirname "$0")/saved-world" "$root/usr/local/bin/"
add /usr/bin/flock
add /bin/busybox
for tool in $(/bin/busybox --list); do [[ $tool == busybox ]] || ln -s busybox "$root/bin/$tool"; done
for library in $(ldd "$program" /usr/bin/flock /bin/busybox | grep -oP '/\S+(?= \(0x)' | sort -u); do add "$library"; done

install -D -m 644 /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/ca-certificates.crt"
mkdir -p "$root/usr/lib/ssl"
ln -s /etc/ssl/certs/ca-certificates.crt "$root/usr/lib/ssl/cert.pem"
cp -L /etc/os-release /etc/debian_version "$root/etc/"
printf '%s\n' root:x:0:0::/:/bin/sh hearsay:x:10001:10001::/data:/bin/sh >"$root/etc/passwd"
printf '%s\n' root:x:0: hearsay:x:10001: >"$root/etc/group"
