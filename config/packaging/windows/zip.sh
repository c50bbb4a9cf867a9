#!/bin/sh
# Cross-builds the programs and libdirector, and zips them with the presets, the adapters and the manual.
#
#   zip.sh BUILD FOLDER    works in FOLDER, and leaves the zip there; BUILD is a finished native build
set -eu
here=$(cd "$(dirname "$0")" && pwd)
top=$(cd "$here/../../.." && pwd)
native=$(cd "$1" && pwd)
mkdir -p "$2/programs"
cd "$2"
libraries=$PWD/libraries
name=encounter-director-$("$native/directord" -V | cut -d ' ' -f 2)-windows-x64

# CMake's builds of the libraries leave no pkg-config files that suit a static link.
configure() {
    "$top/configure" --build="$(cc -dumpmachine)" --host=x86_64-w64-mingw32 \
        PKG_CONFIG_LIBDIR="$libraries/lib/pkgconfig" CFLAGS=-O2 LDFLAGS='-static -s' \
        --enable-library JANSSON_ARCHIVE="$libraries/lib/libjansson.a" \
        LIBRARY_DEPS_CFLAGS=' ' LIBRARY_DEPS_LIBS="$libraries/lib/libzstd.a" \
        DEPS_CFLAGS="-isystem $libraries/include -DCURL_STATICLIB" \
        DEPS_LIBS="-L$libraries/lib -levent -ljansson -lcurl -lzstd -lbcrypt -lcrypt32 -liphlpapi -lws2_32"
}

"$here/libraries.sh" "$libraries"
[ -n "$(find programs -name config.status -newer "$libraries/recipe" -newer "$here/zip.sh")" ] ||
    (cd programs && rm -f ./*.exe ./*.dll && configure)
make -C programs -j "$(nproc)" directord.exe directorctl.exe director.dll

rm -rf "$name" installed ./*.zip
make -C "$native" install-data DESTDIR="$PWD/installed" prefix=
mv installed/share/encounter-director "$name"
rm -r "$name/deploy"
cp programs/directord.exe programs/directorctl.exe "$name"
mkdir "$name/library"
cp programs/director.dll programs/libdirector.dll.a programs/director.def "$top/src/embed/director.h" \
    "$top/src/embed/example/embed.c" "$name/library"
cp -r "$libraries/notices" "$name"
cp /usr/share/doc/mingw-w64-common/copyright "$name/notices/mingw-w64.txt"
cp "$top/src/dashboard/vendor/uPlot-LICENSE.txt" "$name/notices/uPlot.txt"
"$here/manual.sh" "$top" installed/share/man "$name/manual"
zip -qrX "$name.zip" "$name"
rm -r "$name" installed
