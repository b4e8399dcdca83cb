#!/bin/sh
# Usage: smoke.sh ANSWERS FOURLINE [FOURLINED]
# Uses the programs as a user would, where there is no Node for the end-to-end tests. ANSWERS is
# what tests/oracle prints. Only the server's part needs more than a shell: curl.
set -eu

answers=$1
command=$(realpath "$2")
server=${3:+$(realpath "$3")}
scratch=$(mktemp -d)
server_pid=
trap '[ -z "$server_pid" ] || kill "$server_pid" || true; rm -rf "$scratch"' EXIT

# expect WHAT EXPECTED ACTUAL
expect() {
    if [ "$2" != "$3" ]; then
        echo "FAILED: $1 is '$3'; expected '$2'" >&2
        exit 1
    fi
    echo "ok: $1"
}

run() {
    timeout --foreground 300 "$command" "$@"
}

status_of() {
    run "$@" >/dev/null && echo 0 || echo $?
}

expect "the command's answer to every board" "$(cut -d ' ' -f 2 "$answers" | cksum)" \
    "$(cut -d ' ' -f 1 "$answers" | run | cksum)"
expect 'the steps of a drawn puzzle' 6 "$(run generate --steps 6 --seed smoke | run)"
expect 'the status of a check of itself' 0 "$(status_of check -- "$command")"
expect 'the status of a check of a wrong program' 1 "$(status_of check -- echo 3)"

[ -n "$server" ] || exit 0

timeout --foreground 300 "$server" --host 127.0.0.1 --port 0 --access-log off 2>"$scratch/errors" &
server_pid=$!
until url=$(grep -so 'http://127.0.0.1:[0-9]*' "$scratch/errors"); do
    if ! kill -0 "$server_pid" 2>/dev/null; then
        server_pid=
        echo "FAILED: the server did not start: $(cat "$scratch/errors")" >&2
        exit 1
    fi
    sleep 0.1
done
ask() {
    curl --noproxy '*' --max-time 60 -fsS "$@"
}
expect "the server's answer to the sample" '{"solvable":true,"steps":5}' \
    "$(ask "$url/solve" -d '{"board":["BWBO","WBWB","BWBW","WBWO"]}')"
expect 'the page' "$(cksum <"$(dirname "$0")/../src/web/index.html")" "$(ask "$url/" | cksum)"

kill "$server_pid"
status=0
wait "$server_pid" || status=$?
server_pid=
expect "the server's exit status" 0 "$status"
