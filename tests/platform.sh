#!/bin/sh
# Only src/platform calls the operating system, or asks which one it is.
set -eu
cd "$DIRECTOR_SOURCE_DIR"

# Standard C, less signals and threads, and the libraries.
headers='(assert|ctype|errno|float|inttypes|limits|locale|math|setjmp|time|std[a-z]+|strings?)\.h'
headers="$headers|(jansson|zstd|zstd_errors|director)\.h|(curl|event2)/"
# What those headers declare too, and Windows lacks or does otherwise.
calls='rename|realpath|mkstemp|mkdtemp|tmpfile|fdopen|fileno|popen|system|setenv|fmemopen'
calls="$calls|open_memstream|clock_gettime|nanosleep|socket|send|recv|[gs]etsockopt|getsockname"
calls="$calls|getaddrinfo|getnameinfo|inet_[a-z]+|pthread_[a-z_]+"

# Reads lines of `grep -Hn`, and prints those that belong in src/platform.
platform_lines() {
    HEADERS=$headers CALLS=$calls awk '
        /:#include </ && $0 !~ "<(" ENVIRON["HEADERS"] ")" ||
        $0 ~ "[^A-Za-z0-9_.>](" ENVIRON["CALLS"] ")\\(" ||
        /_WIN32|__MINGW|__linux__|__APPLE__|"\/(proc|dev)\//'
}

# A check that sees nothing proves nothing.
for wrong in '#include <unistd.h>' '#include <sys/stat.h>' '#include <windows.h>' '#ifdef _WIN32' \
    '    rename(a, b);' '    fopen("/proc/x", "r");'; do
    [ -n "$(echo "a.c:1:$wrong" | platform_lines)" ] || exit 99
done

found=$(find director spawners src -path src/platform -prune -o -name '*.[ch]' \
    -exec grep -Hn . {} + | platform_lines)
[ -z "$found" ] || {
    printf 'these belong in src/platform:\n%s\n' "$found"
    exit 1
}
