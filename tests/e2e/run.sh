#!/bin/sh
# Runs the end-to-end tests on the programs in the current folder. E2E picks files by name, as in
# E2E='server/http page/*', and E2E_EXCEPT leaves some out. E2E_JOBS is how many run at once.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
BUILD_DIR=$PWD
export BUILD_DIR

# The patterns are for the names of test files, so the shell may not match them in this folder.
set -f

is_left_out() {
    for pattern in ${E2E_EXCEPT:-}; do
        # shellcheck disable=SC2254 # it is meant as a pattern
        case $1 in $pattern.test.js) return 0 ;; esac
    done
    return 1
}

set --
for name in ${E2E:-*/*}; do
    # shellcheck disable=SC2086 # it is meant as a pattern
    found=$(set +f && cd "$here" && ls $name.test.js)
    for file in $found; do
        is_left_out "$file" || set -- "$@" "$here/$file"
    done
done
if [ $# -eq 0 ]; then
    echo 'E2E_EXCEPT leaves no test to run.' >&2
    exit 1
fi

# Many tests spend their time waiting for a deadline, so one more file runs than there are CPUs.
exec node --test --test-concurrency="${E2E_JOBS:-$(($(nproc) + 1))}" \
    --import "$here/support/watchdog.js" --test-reporter="$here/support/reporter.js" "$@"
