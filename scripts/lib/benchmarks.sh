# shellcheck shell=bash
# What scripts/bench and scripts/soak share. Sourced after common.sh.

build_benchmarks() {
  local built=testing/benchmarks/target/built log=target/benchmarks.log
  if [ -e $built ] && [ -z "$(find pom.xml ./*/pom.xml ./*/src/main {integrations,testing}/*/{pom.xml,src/main} -newer $built -print -quit 2>/dev/null)" ]; then
    return
  fi
  have mvn || fail "Install a JDK (17 or newer) and Maven, then run this again."
  note "Building the benchmarks..."
  mkdir -p target
  # Classes from a plain build would keep JMH's generator from running.
  rm -rf testing/benchmarks/target
  mvn -B -ntp -Pbench -pl testing/benchmarks -am -Dmaven.test.skip=true package >$log 2>&1 ||
    fail "The build failed. See $USHER_ROOT/$log."
  touch $built
}

# run_benchmarks CLASS ARGUMENTS...
# The run has a store and a temporary folder of its own, and leaves neither behind.
# The variable heap may hold an -Xmx option.
run_benchmarks() {
  [ -e /proc/self/smaps_rollup ] || fail "This needs Linux, since it reads memory from /proc."
  cd "$USHER_ROOT" || return
  scripts/setup/browser
  build_benchmarks
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  # Under root, Gitea runs as another user, who must be able to reach its data.
  chmod 711 "$scratch"
  mkdir -m 711 "$scratch/tmp"
  env -u USHER_STORE -u USHER_KEYSET USHER_HOME="$scratch/home" TMPDIR="$scratch/tmp" \
    "${JAVA_HOME:+$JAVA_HOME/bin/}java" ${heap:+"$heap"} -Djava.io.tmpdir="$scratch/tmp" -Dusher.checkout="$USHER_ROOT" \
    -cp "$USHER_ROOT/testing/benchmarks/target/classes:$USHER_ROOT/testing/benchmarks/target/lib/*" \
    "dev.usher.bench.$1" "${@:2}"
}
