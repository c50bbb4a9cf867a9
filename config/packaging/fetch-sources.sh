#!/bin/sh
# Unpacks the sources of Debian packages, from the mirrors that this system's apt uses.
#
#   fetch-sources.sh FOLDER PACKAGE ...    leaves each binary package's source in FOLDER/PACKAGE
set -eu
mkdir -p "$1"
cd "$1"
shift

fail() {
    echo "fetch-sources.sh: $*" >&2
    exit 1
}

# Runs an apt tool with lists of its own, so that the system's are untouched and no root is needed.
privately() {
    "$@" -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/none" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" \
        -o APT::Sandbox::User="$(id -un)"
}

# The mirrors, suites and components that could give this system the binary package.
source_lines() {
    apt-cache madison "$1" | awk '$NF == "Packages" { sub("/", " ", $6); print "deb-src", $5, $6 }' |
        grep . || fail "apt knows no $1; this needs Debian, after apt-get update"
}

# A mirror may list the source of an update and not hold it.
download_newest() {
    for source in $(privately apt-cache showsrc "$1" |
        awk '$1 == "Package:" { name = $2 } $1 == "Version:" { print name "=" $2 }' | sort -ruV); do
        privately apt-get source --only-source --download-only "$source" >/dev/null && return
        echo "fetch-sources.sh: warning: the mirror lacks $source; trying an older one" >&2
    done
    fail "no source of $1 can be fetched"
}

rm -rf apt
mkdir -p apt/none apt/lists/partial apt/cache/archives/partial
cd apt
for package; do source_lines "$package"; done >sources.list
sort -u -o sources.list sources.list
privately apt-get update
for package; do
    download_newest "$package"
    rm -rf "../$package"
    said=$(dpkg-source --no-copy -x ./*.dsc "../$package" 2>&1) || fail "$said"
    rm ./*.dsc
done
cd ..
rm -r apt
