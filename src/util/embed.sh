#!/bin/sh
# Usage: embed.sh TABLE FILE...
# Prints a C table of the files, as embedded.h declares it.
set -eu
table=$1
shift
echo '#include "util/embedded.h"'
count=0
for file; do
    echo "static const unsigned char file_${count}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    count=$((count + 1))
done
echo "const struct embedded ${table}[] = {"
count=0
for file; do
    echo "{\"${file##*/}\", (const char *)file_$count, sizeof file_$count - 1},"
    count=$((count + 1))
done
echo '{0}};'
