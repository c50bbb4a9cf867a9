#!/bin/sh
# The Debian packages are clean under lintian, and what they hold works where it is unpacked.
set -eu
if [ -z "${DIRECTOR_DEB_FOLDER:-}" ]; then
    echo "skipped: DIRECTOR_DEB_FOLDER does not name the folder of ./bootstrap deb"
    exit 77
fi
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
set -x

lintian --fail-on error,warning "$DIRECTOR_DEB_FOLDER"/*.changes
for package in "$DIRECTOR_DEB_FOLDER"/*.deb; do
    dpkg-deb --extract "$package" "$root"
done

# The unit's own check of its files, which is the first step of its reload.
echo "admin 0123456789abcdef" >"$root/etc/directord/tokens"
check=$(sed -n "/^ExecReload=.* -n /{s/^ExecReload=//; s|^/|$root/|; s| /| $root/|gp}" \
    "$root/lib/systemd/system/directord.service")
sh -c "$check" 2>&1 | grep 'config.json is valid'

cc -o "$root/embed" "$root/usr/share/doc/libdirector-dev/examples/embed.c" \
    -I "$root/usr/include" "$root"/usr/lib/*/libdirector.so
LD_LIBRARY_PATH=$(dirname "$root"/usr/lib/*/libdirector.so) "$root/embed" | grep -c spawn
