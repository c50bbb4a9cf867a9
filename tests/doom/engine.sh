#!/bin/sh
# Fetches Chocolate Doom as the system's source package, and compiles the part that plays the game.
# The engine is under the GPL, so it stays in FOLDER: nothing of it is committed or installed.
#
#   engine.sh fetch FOLDER    leaves the source in FOLDER/source
#   engine.sh build FOLDER    also leaves FOLDER/libdoom.a
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$2"
cd "$2"

fetch() {
    "$top/config/packaging/fetch-sources.sh" . chocolate-doom
    # What the engine's own configure script would find on Linux.
    printf '#define %s\n' 'PACKAGE_NAME "Chocolate Doom"' 'PACKAGE_TARNAME "chocolate-doom"' \
        'PACKAGE_STRING "Chocolate Doom"' 'PROGRAM_PREFIX "chocolate-"' 'HAVE_DIRENT_H 1' \
        'HAVE_DECL_STRCASECMP 1' 'HAVE_DECL_STRNCASECMP 1' >config.h
    mv chocolate-doom source
}

# Each function gets a section, so that the linker drops those that draw, and their needs with them.
build() {
    mkdir -p objects
    cd objects
    src=../source/src
    # shellcheck disable=SC2046,SC2086 # the compiler and the flags are several words
    ${CC:-cc} -std=gnu99 -O2 -w -fwrapv -fno-strict-aliasing -ffunction-sections -fdata-sections \
        -I.. -I$src $(pkg-config --cflags sdl2) -c $src/doom/p_*.c \
        $src/doom/d_items.c $src/doom/deh_misc.c $src/doom/doomstat.c $src/doom/g_game.c \
        $src/doom/info.c $src/doom/m_random.c $src/doom/r_data.c $src/doom/r_main.c \
        $src/doom/r_sky.c $src/doom/r_things.c $src/deh_str.c $src/m_argv.c $src/m_bbox.c \
        $src/m_fixed.c $src/m_misc.c $src/tables.c $src/w_file.c $src/w_file_stdc.c \
        $src/w_wad.c $src/z_zone.c
    rm -f ../libdoom.a
    ar rcs ../libdoom.a ./*.o
}

[ -d source ] || fetch
[ "$1" = fetch ] || build
