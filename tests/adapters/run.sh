#!/bin/sh
# Runs one Python test file of this folder, from the build folder: run.sh NAME [MODULE]
# It is skipped where no Python 3 has MODULE.
set -eu

module=${2:-unittest}
for python in python3 /usr/bin/python3; do
    if "$python" -c "import $module" 2>/dev/null; then
        exec "$python" -B "$(dirname "$0")/$1_test.py"
    fi
done
echo "skipped: $1 needs Python 3 with the module $module"
exit 77
