#!/bin/sh
# Usage: demo.sh BUILD_DIR
# Plays the simulated game against a daemon of its own, and leaves nothing behind.
set -eu

build=$1
scratch=$(mktemp -d)
daemon=
game=
pause=

stop() {
    trap '' INT TERM HUP
    for process in $pause $game $daemon; do
        kill "$process" 2>/dev/null || true
        wait "$process" 2>/dev/null || true
    done
    rm -rf "$scratch"
}
trap stop EXIT
trap 'exit 0' INT TERM HUP

: >"$scratch/log"
"$build/directord" -l 127.0.0.1:0 -s "$scratch/state" 2>"$scratch/log" &
daemon=$!
until url=$(sed -n 's/.*listening on //p' "$scratch/log") && [ -n "$url" ]; do
    kill -0 "$daemon" 2>/dev/null || {
        cat "$scratch/log" >&2
        exit 1
    }
    sleep 0.05
done

echo "directord is at $url, with its built-in city."
echo "Its dashboard: $url/"
if [ -t 1 ]; then
    echo "In another terminal, try: $build/directorctl --url $url why"
    echo "Ctrl-C ends the demo."
    duration_s=0
else
    duration_s=240
fi
# In the background, so that a signal to this script alone is heard at once.
"$build/directorctl" --url "$url" play --world demo --tour --skill expert --seed 1 \
    --speed "${DEMO_SPEED:-12}" --duration "$duration_s" &
game=$!
# The game's lines would soon push the address off the screen.
while [ -t 1 ] && kill -0 "$game" 2>/dev/null; do
    sleep 5 &
    pause=$!
    wait "$pause"
    printf '\r       ---- the dashboard is at %s/ ----\033[K\n' "$url" # over the line of meters
done
wait "$game"
