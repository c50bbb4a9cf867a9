#!/bin/sh
# Cross-builds the libraries that the programs need, as static ones, from Debian's sources.
#
#   libraries.sh FOLDER    leaves include/, lib/ and notices/ there, unless they are up to date
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
prefix=$(cd "$1" && pwd)
host=x86_64-w64-mingw32
packages='libcurl4-openssl-dev libevent-dev libjansson-dev libzstd-dev'

# A security update of a library makes a new build, as does a change to this script.
# shellcheck disable=SC2086 # one word for each package
recipe=$({ cat "$0" && apt-cache madison $packages; } | cksum)
[ "$recipe" != "$(cat "$prefix/recipe" 2>/dev/null)" ] || exit 0

# with_cmake SOURCE OPTION ...; for the define, see src/platform/local.mk.
with_cmake() {
    source=$1
    shift
    cmake -G Ninja -S "$source" -B "$source/cross" -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_C_COMPILER=$host-gcc -DCMAKE_RC_COMPILER=$host-windres \
        -DCMAKE_FIND_ROOT_PATH=/usr/$host -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
        -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG -w' \
        -DCMAKE_C_FLAGS=-D_X86INTRIN_H_INCLUDED -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build "$source/cross" --target install
}

# Schannel is Windows' own TLS, and trusts what Windows trusts.
build_curl() {
    with_cmake libcurl4-openssl-dev -DHTTP_ONLY=ON -DCURL_USE_SCHANNEL=ON -DBUILD_CURL_EXE=OFF \
        -DBUILD_TESTING=OFF -DCURL_ZLIB=OFF -DCURL_USE_LIBSSH2=OFF -DCURL_USE_LIBPSL=OFF \
        -DUSE_LIBIDN2=OFF -DENABLE_MANUAL=OFF -DPICKY_COMPILER=OFF
}

build_the_rest() {
    with_cmake libevent-dev -DEVENT__LIBRARY_TYPE=STATIC -DEVENT__DISABLE_OPENSSL=ON \
        -DEVENT__DISABLE_BENCHMARK=ON -DEVENT__DISABLE_TESTS=ON -DEVENT__DISABLE_REGRESS=ON \
        -DEVENT__DISABLE_SAMPLES=ON
    with_cmake libjansson-dev -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF \
        -DJANSSON_WITHOUT_TESTS=ON
    make -C libzstd-dev/lib install-static install-includes install-pc PREFIX="$prefix" \
        CC=$host-gcc AR=$host-ar CFLAGS=-O2 ZSTD_LEGACY_SUPPORT=0 ZSTD_LIB_DICTBUILDER=0
}

rm -rf "${prefix:?}/include" "${prefix:?}/lib" "$prefix/notices" "$prefix/recipe"
# shellcheck disable=SC2086
"$here/../fetch-sources.sh" "$prefix/sources" $packages
cd "$prefix/sources"
build_curl &
curl_build=$!
(build_the_rest)
wait $curl_build
mkdir "$prefix/notices"
for package in $packages; do
    cp "$package/debian/copyright" \
        "$prefix/notices/$(dpkg-parsechangelog -l "$package/debian/changelog" -S Source).txt"
done
cd ..
rm -r sources
echo "$recipe" >recipe
