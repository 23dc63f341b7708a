# shellcheck shell=bash
# What the project's scripts share. Sourced, not run.

USHER_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export USHER_ROOT

note() { printf '%s\n' "$*" >&2; }
fail() { note "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# Runs a command as root. sudo may ask for a password only when someone is there to type it.
as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif ! have sudo; then
    return 1
  elif [ -t 0 ]; then
    sudo "$@"
  else
    sudo -n "$@"
  fi
}

# install_packages WHAT APT DNF PACMAN BREW
# Installs with whichever package manager is here, or prints the one command to run and fails.
# Each list is separated by spaces; an empty one means that manager does not have it.
install_packages() {
  local what=$1 command=() names=()
  if have apt-get; then
    read -ra names <<<"${2:-}"
    command=(env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends)
  elif have dnf; then
    read -ra names <<<"${3:-}"
    command=(dnf install -y -q)
  elif have pacman; then
    read -ra names <<<"${4:-}"
    command=(pacman -S --noconfirm --needed)
  elif have brew; then
    read -ra names <<<"${5:-}"
    command=(brew install)
  fi
  if [ ${#names[@]} = 0 ]; then
    note "Install $what, then run this again."
    return 1
  fi
  note "Installing $what..."
  if [ "${command[0]}" = brew ]; then
    brew install "${names[@]}" >&2
    return
  fi
  if have apt-get; then
    as_root apt-get update -qq >&2 || true
  fi
  if ! as_root "${command[@]}" "${names[@]}" >/dev/null; then
    note "Could not install $what. Run this, then try again:"
    note "  sudo ${command[*]} ${names[*]}"
    return 1
  fi
}

# side_by_side FIRST SECOND: runs two functions at once, and fails if either does. What the second
# prints comes at the end.
side_by_side() {
  local log first second status=0
  log=$(mktemp)
  ("$1") &
  first=$!
  ("$2") >"$log" 2>&1 &
  second=$!
  wait "$first" || status=$?
  wait "$second" || status=$?
  cat "$log"
  rm "$log"
  return "$status"
}

# npm_install FOLDER: installs what its lock file names, unless that is already done.
npm_install() {
  if [ "$1/package-lock.json" -nt "$1/node_modules/.package-lock.json" ]; then
    (cd "$1" && npm ci --no-audit --no-fund --loglevel=error >&2)
  fi
}

# Installs the system's Chromium, with its headless shell where there is one: an installed browser
# is chosen over a downloaded one, and the full browser is about three times as heavy.
install_chromium() {
  local packages="chromium fonts-liberation"
  if have apt-get; then
    as_root apt-get update -qq >&2 || true
    if apt-cache show chromium-headless-shell >/dev/null 2>&1; then
      packages+=" chromium-headless-shell"
    fi
  fi
  install_packages Chromium "$packages" chromium chromium google-chrome
}
