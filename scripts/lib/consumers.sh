# shellcheck shell=bash
# What the scripts that build outside projects on a release share. Sourced, not run.

# prepare RELEASE: copies the projects to $work, where nothing of the checkout is above them, and
# starts the Gitea that they log in to.
prepare() {
  [ -d "${1:-}/repository" ] || fail "Name a folder that scripts/release has filled."
  release=$(cd "$1" && pwd)
  version=$(ls "$release/repository/dev/usher/usher-bom")
  work=$(mktemp -d)
  # Under root, Gitea runs as nobody.
  chmod 711 "$work"
  trap 'kill "${gitea:-}" 2>/dev/null; wait; rm -rf "$work"' EXIT
  cp -R "$USHER_ROOT/examples/consumers/." "$USHER_ROOT/testing/consumers/." "$work"
  find "$work" -name target -prune -exec rm -rf {} +

  local port
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
  export APP_URL=http://127.0.0.1:$port APP_PASSWORD=Correct-Horse-9 APP_LOG=$work/gitea.log
  export USHER_HOME=$work/home SE_OFFLINE=true SE_AVOID_STATS=true PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD=1
  "$USHER_ROOT/examples/apps/gitea/start" "$work/gitea" "$port" >"$APP_LOG" 2>&1 &
  gitea=$!
  share_local_repository
  curl -fs -o /dev/null --retry 120 --retry-delay 1 --retry-connrefused "$APP_URL/user/login" ||
    fail "Gitea did not start: $(cat "$APP_LOG")"
}

# Makes a local repository that links to every library of the usual one, except Usher's own. Those
# can then come only from the release, and the usual repository gets none of them.
share_local_repository() {
  local usual=$HOME/.m2/repository group
  mkdir -p "$work/m2/dev" "$usual"/{com,dev,io,jakarta,net,org}
  for group in "$usual"/* "$usual"/dev/*; do
    case ${group#"$usual"/} in
      dev | dev/usher | 'dev/*') ;;
      *) ln -s "$group" "$work/m2/${group#"$usual"/}" ;;
    esac
  done
  cat >"$work/settings.xml" <<XML
<settings>
  <profiles>
    <profile>
      <id>release</id>
      <repositories>
        <repository><id>usher</id><url>file://$release/repository</url></repository>
      </repositories>
    </profile>
  </profiles>
  <activeProfiles><activeProfile>release</activeProfile></activeProfiles>
</settings>
XML
}

# consume ARGUMENTS: runs Maven on the copies.
consume() {
  local quick='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'
  (cd "$work" && MAVEN_OPTS=$quick mvn -B -ntp -gs settings.xml -Dmaven.repo.local="$work/m2" \
    -Dusher.version="$version" -DargLine="$quick" "$@")
}
