#!/bin/sh
# Builds the fuzzers with clang, and runs them from their seeds. Findings stay in the build folder.
#   tests/fuzz/run.sh SECONDS [FUZZER ...]
set -eu

top=$(cd "$(dirname "$0")/../.." && pwd)
build=${FUZZ_BUILD_DIR:-$top/.build/fuzz}
seconds=${1:?usage: tests/fuzz/run.sh SECONDS [FUZZER ...]}
shift
[ $# -gt 0 ] || set -- frame config save journal mesh story telemetry

mkdir -p "$build"
cd "$build"
[ -x "$top/configure" ] || autoreconf -i "$top"
[ -f Makefile ] || "$top/configure" --quiet --enable-sanitizers CC=clang \
    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link'
make -s -j 2 fuzzers

mkdir -p corpus/frame corpus/config corpus/save corpus/journal corpus/mesh corpus/story corpus/telemetry
cp "$top"/tests/fuzz/seeds/mesh.* corpus/mesh
printf '{"map": %s}' "$(cat corpus/mesh/mesh.json)" >corpus/config/mesh.json
cp "$top"/tests/fuzz/seeds/*.jsonl corpus/frame
cp "$top"/config/presets/*.json corpus/config
echo '{"extends": "city", /* a comment */ "limits": {"npcs": 9,}}' >corpus/config/short.json
echo '{"extends": "city", "items": {"kit": {"restores": {"health": 40}, "max_per_hour": 9}},
       "spawners": {"supply": {"roster": ["kit"], "stock": [0.3, 0.8]}}}' >corpus/config/supply.json
for config in corpus/config/short.json "$top/config/presets/city.json"; do
    {
        echo '{"story": {"peaks": [[0, 0.3], [60, 0.7]], "repeats": true, "follows": "time"}}'
        cat "$config"
    } >"corpus/story/$(basename "$config")"
done
cp "$top/tests/fuzz/seeds/telemetry.txt" corpus/telemetry
head -c 16000 "$top"/tests/fixtures/release-0.1.0/telemetry/w8/*.jsonl >corpus/telemetry/release-0.1.0
tail -c +5 "$top/tests/fixtures/redo-1/redo" >corpus/journal/redo
(cd corpus && ../tests/fuzz/make_seeds "$top/tests/fuzz/seeds/play.jsonl")

for name; do
    if ! "tests/fuzz/fuzz_$name" -seed=1 -max_total_time="$seconds" -timeout=25 -max_len=16384 \
        -close_fd_mask=1 -artifact_prefix="$name-" "corpus/$name" >"$name.log" 2>&1; then
        tail -n 60 "$name.log"
        echo "fuzz: $name failed; its input is in $build" >&2
        exit 1
    fi
    echo "fuzz: $name: $(tail -n 1 "$name.log")"
done
