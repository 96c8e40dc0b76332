#!/bin/sh
# Opens parlor in the browser. Closing its window stops it.
parlor="$(dirname "$(readlink -f "$0")")/parlor"

# A file manager may start this with no window, which would leave no way to stop it.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "kgx --" \
        "konsole -e" "xfce4-terminal -x" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            exec $terminal "$parlor" web "$@"
        fi
    done
fi
exec "$parlor" web "$@"
