#!/bin/sh
exec "$(dirname "$0")/run.sh" luanti_link
