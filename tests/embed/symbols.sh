#!/bin/sh
# The library exports what director.h declares and nothing else, calls nothing that could reach a
# file, a socket, a thread or the end of the process, and keeps no state outside its handles.
set -eu
cd "$DIRECTOR_BUILD_DIR"

allowed='realloc|free|qsort|time|_?_?(sig)?(set|long)jmp|(new|use|free)locale|ZSTD_.*|v?snprintf'
allowed="$allowed|mem(chr|cmp|cpy|mem|move|set)|bcmp|stpcpy|tolower|__ctype_.*|__errno_location"
allowed="$allowed|str(n?casecmp|n?cmp|n?cpy|r?chr|c?spn|len|pbrk|str)|(__isoc23_)?strto(d|u?ll?)"
allowed="$allowed|a?(sin|cos|tan)|atan2|sincos|ceil|exp2?|fabs|floor|f(max|min|mod)|hypot"
allowed="$allowed|(fr|ld)exp|log(2|10)?|pow|l?l?round|sqrt"
# What the compiler adds: fortified calls, stack checks, sanitizers, atomics.
allowed="($allowed)|__($allowed)_chk|__stack_chk_.*|__(asan|ubsan|sanitizer|aarch64)_.*"
allowed="$allowed|__tls_get_addr|_GLOBAL_OFFSET_TABLE_"
# The call that a thread is in, and what jansson does not declare const but is never written here.
data='current_call|do_(malloc|realloc|free)|(json_[a-z]*\.)?the_(true|false|null)(\.[0-9]+)?'

exported() {
    "$NM" -P -g --defined-only "$@" | awk 'NF > 1 && $1 !~ /^_(init|fini|end|edata|_bss_start)$/ { print $1 }' | sort
}

# shellcheck source=tests/symbols.sh
. "$DIRECTOR_SOURCE_DIR/tests/symbols.sh"

declared=$(grep -v '^static\|^ *[/*]\|^typedef' "$DIRECTOR_SOURCE_DIR/src/embed/director.h" |
    grep -o 'director_[a-z_]*(' | tr -d '(' | sort)
[ -n "$declared" ] && [ -n "$(foreign_calls libplatform.a)" ] || exit 99

found=$(
    [ "$(exported libdirector.a)" = "$declared" ] || exported libdirector.a
    [ "$(exported -D libdirector.so.0)" = "$declared" ] || exported -D libdirector.so.0
    foreign_calls libdirector.a
    writable_data libdirector.a | tr -d ' ' | grep -Evx "$data" || true
    for name in $declared; do
        grep -qw "$name" "$DIRECTOR_SOURCE_DIR/man/libdirector.3" || echo "$name (not in the manual)"
    done
)
[ -z "$found" ] || {
    echo "the library must not have: $found"
    exit 1
}
