#!/bin/sh
# Opens parlor in the browser. Closing this window stops it.
exec "$(dirname "$0")/parlor" web "$@"
