#!/usr/bin/env bash
# Runs one desktop until any part of it ends, TERM arrives, or stdin closes, which is how the death
# of its supervisor shows. It prints the display's number once the desktop is ready.
# usage: setsid bash session.sh XVNC WIDTHxHEIGHT, in the run's folder
set -uo pipefail
run=$PWD
marker="USHER_DESKTOP_RUN=$USHER_DESKTOP_RUN"
exec 3<&0 4>&1 </dev/null >&2

# A browser writes its newest cookies only if it shuts down in order, which HUP asks for and TERM
# does not. They are written by a child process, which may end after its parent.
end_browser() {
  local lock pid flag=--user-data-dir=$USHER_DESKTOP_PROFILE
  lock=$(readlink "$USHER_DESKTOP_PROFILE/SingletonLock") || return 0
  pid=${lock##*-}
  grep -qaF -- "$flag" "/proc/$pid/cmdline" || return 0
  kill -HUP "$pid"
  for _ in {1..100}; do
    # Through stdin, so that grep does not find itself.
    grep -qsaF -f /dev/stdin /proc/[0-9]*/cmdline <<<"$flag" || break
    sleep 0.1
  done
}

# Whatever was started on the desktop inherited the marker, even if it left the process group.
signal_marked() {
  local file pid found=1
  while read -r file; do
    pid=${file//[!0-9]/}
    if [ "$pid" != "$BASHPID" ] && kill "-$1" "$pid"; then
      found=0
    fi
  done <<<"$(grep -lszxF -- "$marker" /proc/[0-9]*/environ)"
  return $found
}

reap() {
  trap '' TERM HUP INT
  unset USHER_DESKTOP_RUN
  end_browser
  signal_marked TERM
  for _ in {1..30}; do
    sleep 0.1
    signal_marked 0 || break
  done
  rm -rf "$run"
  signal_marked KILL
  kill -KILL -- "-$$"
} 2>/dev/null

# This subshell is the only reaper, and outlives the script even if that is killed outright.
(
  exec 4>&-
  trap reap EXIT
  trap exit TERM HUP INT
  read -r <&3
) &
reaper=$!
trap 'kill -TERM $reaper 2>/dev/null' EXIT
trap exit TERM HUP INT
exec 3<&-

# Chromium refuses a profile that was left locked under another host name, as a container's is.
end_browser
rm -f "$USHER_DESKTOP_PROFILE"/Singleton{Lock,Socket,Cookie}

# The server picks a free display and holds it in one step, so two starts cannot pick the same.
# The clipboard is sent to no one, since the server cannot tell a watcher from the holder.
mkfifo display bus-ready
"$1" -displayfd 5 -geometry "$2" -depth 24 -auth "$XAUTHORITY" -nolisten tcp -noreset \
  -rfbport -1 -rfbunixpath "$run/vnc" -rfbunixmode 0600 -SecurityTypes None -AlwaysShared \
  -SendCutText=0 -SendPrimary=0 -desktop usher 5>display 4>&- &
read -r number <display || exit
export DISPLAY=":$number" DBUS_SESSION_BUS_ADDRESS="unix:path=$run/bus"

dbus-daemon --session --nofork --address="$DBUS_SESSION_BUS_ADDRESS" --print-address=5 \
  5>bus-ready 4>&- &
read -r _ <bus-ready || exit

cd "$HOME" || exit
xfwm4 --compositor=off --sm-client-disable 4>&- &
until xdotool get_num_desktops >/dev/null 2>&1; do
  kill -0 $! || exit
  sleep 0.05
done
xfdesktop --sm-client-disable 4>&- &
xfce4-panel --disable-wm-check --sm-client-disable 4>&- &
until xdotool search --onlyvisible --class xfce4-panel >/dev/null 2>&1; do
  kill -0 $! || exit
  sleep 0.05
done

echo "$number" >&4
exec 4>&-
# A part that has already ended would not wake `wait -n`.
[ "$(jobs -rp | wc -l)" = 6 ] && wait -n
