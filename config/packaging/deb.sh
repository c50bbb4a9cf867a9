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
mv "$1/$name.tar.gz" "$2/encounter-director_$version.orig.tar.gz"
cd "$2"
tar -xzf ./*.orig.tar.gz
cp -r "$here/debian" "$name"
cat >"$name/debian/changelog" <<END
encounter-director ($version-1) unstable; urgency=medium

  * Release $version.

 -- $(sed -n 's/^Maintainer: //p' "$here/debian/control")  $(date -R)
END
(cd "$name" && dpkg-buildpackage --no-sign)
rm -r "$name"
