#!/bin/sh
# Includes run one way between the product's folders, and no folder grows into a heap.
set -eu
cd "$DIRECTOR_SOURCE_DIR"

# A file belongs to the row that names it, or else its folder. It may include headers of its own
# folder and of earlier rows, except those that match the pattern beside its row. Each folder that
# * stands for is private to itself and to the next row. platform/path.h only handles text.
os='^src/(platform|storage)/|^<(sys/|net|arpa/|event2/|curl/|unistd|fcntl|dirent|pthread|signal)'
layers="
director/base             $os
director/mesh             $os
director/space            $os
director/choice           $os
director/rules            $os
director/model            $os
director/sense            $os
director/pacing           $os
director/arbiter          $os
director/staging          $os
director/lint             $os
director                  $os
spawners/*                $os|^director/[^/]*$
spawners                  $os|^director/[^/]*$
src/util                  $os
src/json                  $os
src/platform              ^src/json/
src/platform/posix        ^src/json/
src/platform/windows      ^src/json/
src/platform/windows/include
src/meshes
src/config                $os
src/config/source_file.c
src/protocol              $os
src/lib                   $os
src/telemetry             $os
src/journal               $os
src/embed
src/embed/example         ^(director|spawners|src)/
src/storage
src/sim/level             $os
src/sim                   $os
src/dashboard
src/daemon/http
src/daemon/output
src/daemon/host
src/daemon/routes
src/daemon
src/ctl/common            ^src/daemon/
src/ctl/report            ^src/daemon/
src/ctl/replay            ^src/daemon/
src/ctl/watch             ^src/daemon/
src/ctl/simulate          ^src/daemon/
src/ctl/completion        ^src/daemon/
src/ctl/commands          ^src/daemon/
src/ctl                   ^src/daemon/
"

# Reads lines of `grep -H`, and prints each include that the table does not allow.
wrong_includes() {
    LAYERS=$layers awk -F : '
        function folder(path) { sub("/[^/]*$", "", path); return path }
        function row_of(path) {
            if (path in row) return row[path]
            if (folder(path) in row) return row[folder(path)]
            path = folder(folder(path)) "/*"
            return path in row ? row[path] : 0
        }
        BEGIN {
            for (i = split(ENVIRON["LAYERS"], lines, "\n"); i > 0; i--)
                if (split(lines[i], words, " ")) {
                    row[words[1]] = i
                    barred[i] = words[2]
                    private[i] = words[1] ~ /\*$/
                }
        }
        {
            split($2, words, " ")
            header = words[2]
            is_ours = gsub("\"", "", header)
            if (is_ours && header !~ "^(director|spawners)/") header = "src/" header
            from = row_of($1)
            to = row_of(header)
            if (!from)
                print $1 " is in a folder that tests/layers.sh does not list"
            else if ((barred[from] != "" && header ~ barred[from] && header != "src/platform/path.h") ||
                     (is_ours && folder(header) != folder($1) &&
                      (!to || to >= from || (private[to] && from != to + 1))))
                print $1 " may not include " header
        }'
}

# A check that sees nothing proves nothing.
for wrong in 'src/json/a.c:#include "lib/a.h"' 'src/lib/a.c:#include <unistd.h>' \
    'src/ctl/a.c:#include "daemon/host/a.h"' 'spawners/a/a.c:#include "spawners/b/b.h"' \
    'spawners/a/a.c:#include "director/world.h"' 'src/sim/a.c:#include "spawners/a/a.h"' \
    'src/new/a.c:#include <stdio.h>'; do
    [ -n "$(echo "$wrong" | wrong_includes)" ] || exit 99
done

found=$(
    find director spawners src -name '*.[ch]' -exec grep -H '^#include' {} + | wrong_includes
    find director spawners src tests -name node_modules -prune -o -name '*.c' -print |
        sed 's|/[^/]*$||' | sort | uniq -c | awk '$1 > 25 { print $2 " has over 25 C files" }'
)
[ -z "$found" ] || {
    echo "$found"
    exit 1
}
