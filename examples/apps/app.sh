# shellcheck shell=bash
# What the four start scripts share. Each sets VERSION, defines two functions, and calls main "$@":
#   install_app  fills the current folder, which then becomes $INSTALLED in the cache
#   run_app      execs the server on $PORT, with its data in $DATA, the current folder
set -euo pipefail

HERE=$(cd "$(dirname "$0")" && pwd)
APP=$(basename "$HERE")

# Test accounts on a loopback server: these are not secrets.
export APP_PASSWORD=Correct-Horse-9
export APP_TOTP=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ

fail() {
  echo "$APP: $*" >&2
  exit 1
}

# need PROGRAM ADVICE
need() {
  command -v "$1" >/dev/null || fail "needs $1 on PATH. $2"
}

npm_install() {
  need npm "Install Node.js 20 or newer."
  npm install --prefix "$PWD" --no-audit --no-fund --ignore-scripts --loglevel=error "$@"
}

# Stages the install beside its target, so that one cut short is never taken for a whole one.
install_once() {
  [[ -d $INSTALLED ]] && return
  echo "Installing $APP $VERSION into $INSTALLED" >&2
  mkdir -p "$(dirname "$INSTALLED")"
  stage=$(mktemp -d "$INSTALLED.partial.XXXXXX")
  trap 'rm -rf "$stage"' EXIT
  (
    cd "$stage"
    install_app
  ) >&2
  [[ -d $INSTALLED ]] || mv "$stage" "$INSTALLED"
  rm -rf "$stage"
  trap - EXIT
}

main() {
  INSTALLED=${USHER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/usher}/apps/$APP-$VERSION
  if [[ $# == 1 && $1 == --install ]]; then
    install_once
  elif [[ $# == 2 && $2 =~ ^[0-9]+$ ]]; then
    install_once
    mkdir -p "$1"
    cd "$1"
    export DATA=$PWD PORT=$2
    run_app
  else
    echo "usage: $0 DATA_FOLDER PORT | --install" >&2
    exit 64
  fi
}
