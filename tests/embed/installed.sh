#!/bin/sh
# Installs the library in a folder of its own, and builds the installed example as a user would.
set -eu
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

MAKEFLAGS='' make -s -C "$DIRECTOR_BUILD_DIR" install-library DESTDIR= prefix="$root" \
    libdir="$root/lib" includedir="$root/include" docdir="$root/doc"
example=$root/doc/examples/embed.c
PKG_CONFIG_PATH=$root/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
LD_LIBRARY_PATH=$root/lib
export PKG_CONFIG_PATH LD_LIBRARY_PATH
cd "$root"

[ "$(wc -l <"$example")" -lt 80 ]
strict='-Wall -Wextra -Wpedantic -Werror'

# shellcheck disable=SC2046,SC2086 # each holds several flags
$HOST_CC -std=c99 $strict -o shared "$example" $(pkg-config director --cflags --libs)
./shared >spawns
grep 'spawn civilian .* from ambient' spawns
grep 'spawn cop .* from notoriety' spawns

# A host may have jansson too, and names that the engine uses inside.
echo 'int list_push, world_step, json_object, hashtable_seed, utf8_encode;' >names.c
# shellcheck disable=SC2046,SC2086
$HOST_CC -o static "$example" names.c $(pkg-config director --cflags --libs --static | sed 's/-ldirector/-l:libdirector.a/')
LD_LIBRARY_PATH='' ./static | cmp - spawns

if ! command -v c++ >/dev/null; then
    echo "skipped: the header as C++, for c++ is not installed"
    exit 0
fi
cat >host.cpp <<'EOF'
#include <director.h>
int main() { return director_empty_frame().size == 0 || !director_version()[0]; }
EOF
# shellcheck disable=SC2046,SC2086
c++ -std=c++11 $strict -Wold-style-cast -c host.cpp $(pkg-config director --cflags)
# shellcheck disable=SC2046,SC2086
$HOST_CC -o host host.o $(pkg-config director --libs)
./host
