#!/bin/sh
# Usage: lint.sh [--write]
# Checks the pages and their tests, after "npm ci" here. With --write, it formats them first.
set -eu
cd "$(dirname "$0")/../.."
here=tests/browser
pages=src/dashboard
PATH=$PWD/$here/node_modules/.bin:$PATH

# To take a newer uPlot, pin it in package.json, and copy these files again.
uplot=$here/node_modules/uplot
cmp $uplot/dist/uPlot.iife.min.js $pages/vendor/uPlot.iife.min.js
cmp $uplot/dist/uPlot.min.css $pages/vendor/uPlot.min.css
cmp $uplot/LICENSE $pages/vendor/uPlot-LICENSE.txt

prettier "${1:---check}" --log-level warn --print-width 100 --single-quote \
    "$pages/{shared,live,report}/*.{js,ts,css}" "$here/*.js" "$here/tsconfig*.json"
eslint --config $here/eslint.config.js --max-warnings 0 $pages/shared $pages/live $pages/report $here/*.js
for project in "$here"/tsconfig*.json; do
    tsc --project "$project"
done
