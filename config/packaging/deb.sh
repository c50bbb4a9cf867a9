#!/bin/sh
# Builds the Debian packages from the release tarball and debian/.
#
#   deb.sh BUILD FOLDER    works in FOLDER, and leaves the packages there; BUILD is a configured build
set -eu
here=$(cd "$(dirname "$0")" && pwd)
version=$(sed -n 's/^PACKAGE_VERSION = //p' "$1/Makefile")
name=encounter-director-$version

rm -rf "$2"
mkdir -p "$2"
make -C "$1" dist
tar -xzf "$1/$name.tar.gz" -C "$2"
rm "$1/$name.tar.gz"
cd "$2"
cp -r "$here/debian" "$name"
cat >"$name/debian/changelog" <<END
encounter-director ($version) unstable; urgency=medium

  * Release $version.

 -- $(sed -n 's/^Maintainer: //p' "$here/debian/control")  $(date -R)
END
(cd "$name" && dpkg-buildpackage --no-sign --build=binary)
rm -r "$name"
