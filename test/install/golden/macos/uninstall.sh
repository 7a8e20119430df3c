#!/bin/sh
# Removes hookrail's managed hook, and leaves all other managed settings. Run it as root.
set -eu
PATH=/usr/bin:/bin:/usr/sbin:/sbin

root=${DESTDIR:-}'/Library/Application Support/ClaudeCode'

# The registration goes first: one whose hook is missing blocks every call.
rm -f "$root/managed-settings.d/50-hookrail.json"
rm -rf "$root/hooks/policy" "$root/hookrail-releases"
rmdir "$root/hooks" 2>/dev/null || true
printf 'hookrail is removed from %s.\n' "$root"
