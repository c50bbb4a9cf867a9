#!/bin/sh
# The core is a function of its inputs. Its two libraries may call only memory, text and
# mathematics, and may hold no writable data. The director may not call a spawner either.
set -eu
cd "$DIRECTOR_BUILD_DIR"

allowed='abort|malloc|calloc|realloc|free|mem(cpy|move|set|cmp)|bcmp|str(cmp|ncmp|len|cpy)|v?snprintf|qsort'
allowed="$allowed|asin|atan2|ceil|cos|exp|exp2|fabs|floor|log|pow|sin|sincos|sqrt"
# What the compiler adds: fortified calls, stack checks, sanitizers.
allowed="($allowed)|__($allowed)_chk|__stack_chk_.*|__(asan|ubsan|sanitizer)_.*|_GLOBAL_OFFSET_TABLE_"

# shellcheck source=tests/symbols.sh
. "$DIRECTOR_SOURCE_DIR/tests/symbols.sh"

# A check that sees nothing proves nothing.
[ -n "$(foreign_calls libplatform.a)" ] && [ -n "$(writable_data libplatform.a)" ] || exit 99

found=$(
    foreign_calls libcore.a
    foreign_calls libspawners.a libcore.a
    writable_data libspawners.a libcore.a
)
[ -z "$found" ] || {
    echo "the core must not use: $found"
    exit 1
}
