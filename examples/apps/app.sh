# shellcheck shell=bash
# What the start scripts share. Each sets VERSION, defines two functions, and calls main "$@":
#   install_app  fills the current folder, which then becomes $INSTALLED in the cache
#   run_app      execs the server on $PORT, with its data in $DATA, the current folder
# An app that comes from Debian lists its PACKAGES instead of a VERSION, and may leave out install_app.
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

conda_install() {
  need micromamba "$APP comes from conda-forge: see https://mamba.readthedocs.io for the installer."
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@"
}

# Debian starts the services that it installs, on every address, unless this policy forbids it.
debian_install() {
  local package missing=() policy=/usr/sbin/policy-rc.d
  need apt-get "$APP comes from Debian 12's packages."
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  [[ $EUID == 0 ]] || fail "needs Debian's ${missing[*]}. Run this as root, best in a container."
  (
    if [[ ! -e $policy ]]; then
      trap 'rm -f "$policy"' EXIT
      printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$policy"
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
  ) >&2
}

install_app() { :; }

# Runs a second server, which ends when the app does.
beside() {
  setpriv --pdeathsig TERM "$@" &
}

# Prints one of the app's own files, with @PORT@, @DATA@ and @PASSWORD@ filled in.
filled() {
  local text
  text=$(<"$HERE/$1")
  text=${text//@PORT@/$PORT}
  text=${text//@DATA@/"$DATA"}
  printf '%s\n' "${text//@PASSWORD@/$APP_PASSWORD}"
}

# Starts a MariaDB on the socket $DATA/db.sock, in which alice owns the database shop.
start_mariadb() {
  local own=(--no-defaults --user="$(id -un)" --datadir="$DATA/db")
  [[ -d db ]] || mariadb-install-db "${own[@]}" --skip-test-db \
    --auth-root-authentication-method=normal >/dev/null
  beside /usr/sbin/mariadbd "${own[@]}" --socket="$DATA/db.sock" --skip-networking
  local server=$!
  until mariadb --no-defaults --socket="$DATA/db.sock" --user=root 2>/dev/null \
    --execute="CREATE DATABASE IF NOT EXISTS shop;
      GRANT ALL ON shop.* TO alice@localhost IDENTIFIED BY '$APP_PASSWORD'"; do
    kill -0 "$server" || fail "MariaDB did not start."
    sleep 0.3
  done
}

# serve_php FOLDER [PHP_OPTION...]: PHP's own server, which prints each request's URL.
serve_php() {
  mkdir -p sessions
  exec php -d opcache.enable_cli=1 -d session.save_path="$DATA/sessions" \
    -d mysqli.default_socket="$DATA/db.sock" "${@:2}" -S "127.0.0.1:$PORT" -t "$1"
}

# Stages the install beside its target, so that one cut short is never taken for a whole one.
install_once() {
  [[ -z ${PACKAGES:-} ]] || debian_install "${PACKAGES[@]}"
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
  VERSION=${VERSION:-debian}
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
