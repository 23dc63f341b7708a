#!/usr/bin/env bash
# Opens the bot's browser. Chromium allows one process per profile, so whichever of the bot and a
# person runs this second only gets a new window of the same browser.
set -u
flags=(
  "--user-data-dir=$USHER_DESKTOP_PROFILE" --remote-debugging-port=0 --start-maximized
  --no-first-run --no-default-browser-check --password-store=basic --hide-crash-restore-bubble
  --disable-background-networking --disable-component-update --disable-sync --disable-gpu
)
# Chromium refuses to start as root with its sandbox, and cannot where user namespaces are off.
if [ "$(id -u)" != 0 ]; then
  "$USHER_DESKTOP_BROWSER" "${flags[@]}" about:blank 2>"$XDG_RUNTIME_DIR/browser.log"
  grep -qE 'No usable sandbox|SUID sandbox|move to new namespace' "$XDG_RUNTIME_DIR/browser.log" || exit 0
fi
exec "$USHER_DESKTOP_BROWSER" "${flags[@]}" --no-sandbox --test-type about:blank
