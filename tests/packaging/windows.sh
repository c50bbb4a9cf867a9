#!/bin/sh
exec "$(dirname "$0")/../adapters/run.sh" ../packaging/windows
