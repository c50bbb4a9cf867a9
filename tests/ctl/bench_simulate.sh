#!/usr/bin/env bash
# Usage: bench_simulate.sh DIRECTORCTL
# The CPU that `simulate` takes for an hour of a one-player city, at 10 frames a second.
set -euo pipefail
hours=20
TIMEFORMAT='%U %S'
for skill in novice average expert; do
    cpu=$({ time "$1" simulate city --skill "$skill" --seeds "$hours" --minutes 60 --fps 10 >/dev/null; } 2>&1)
    awk -v skill="$skill" -v hours="$hours" \
        '{ printf "%s: %.3f s of CPU for an hour of play (target: under 1)\n", skill, ($1 + $2) / hours }' <<<"$cpu"
done
