# shellcheck shell=bash
# What the stages share. Source it from the top of the project.

top=$PWD
work=$top/build/ci
mkdir -p "$work"

# With these, `make -s` prints no line for each file that it compiles.
export V=1 LIBTOOLFLAGS=--silent
# Writing debugging information takes a fifth of a build's time.
export CFLAGS=-O2

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect WHAT EXPECTED ACTUAL
expect() {
    [ "$2" = "$3" ] || fail "$1 is '$3'; expected '$2'"
    echo "ok: $1 is $2"
}

# wait_for WHAT COMMAND... tries for a minute.
wait_for() {
    local what=$1
    shift
    for _ in $(seq 600); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    fail "gave up waiting for $what"
}

free_port() {
    node -e 'const probe = require("net").createServer().listen(0, "127.0.0.1", () => {
        process.stdout.write(String(probe.address().port));
        probe.close();
    })'
}

# Stages run side by side, and neither package manager can run twice at once.
apt_install() {
    flock "$work/apt.lock" "$top/build-aux/install-packages" "$@"
}

# conda_install NAME PACKAGE... puts packages that Debian lacks under $work/NAME.
conda_install() {
    local prefix=$work/$1
    shift
    command -v micromamba >/dev/null || fail "this stage needs micromamba, to install $*"
    (
        flock 9
        [ ! -f "$prefix/installed" ] || exit 0
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" -c conda-forge "$@"
        touch "$prefix/installed"
    ) 9>"$work/conda.lock"
}

# build_in NAME [CONFIGURE_ARGUMENT...] builds in $work/NAME, and stays there.
build_in() {
    mkdir -p "$work/$1"
    cd "$work/$1" || exit
    shift
    export SHARED_BUILD=$top/build
    ../../../configure --quiet --enable-werror "$@"
    nice make -s -j "$(nproc)"
}

# expect_line WHAT PATTERN FILE
expect_line() {
    grep -q -- "$2" "$3" || fail "$1: no line matches '$2' in: $(cat "$3")"
    echo "ok: $1"
}

# These end with the script, latest first.
background=()
stop_background() {
    local pid
    for pid in "${background[@]}"; do
        if kill "$pid" 2>/dev/null; then wait "$pid" || true; fi
    done
}
trap stop_background EXIT

in_background() {
    "$@" &
    background=("$!" "${background[@]}")
}

# expect_solves_sample PORT
expect_solves_sample() {
    local url=http://127.0.0.1:$1
    wait_for "the server on port $1" curl --noproxy '*' -fsS "$url/healthz"
    expect 'the answer to the sample' '{"solvable":true,"steps":5}' \
        "$(curl --noproxy '*' -sS "$url/solve" -d '{"board":["BWBO","WBWB","BWBW","WBWO"]}')"
}
