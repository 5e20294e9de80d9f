# shellcheck shell=bash
# The harness of the program tests. The test's first argument is the directory of the programs. The
# test runs in a temporary directory, and fails if any `expect` does.
set -uo pipefail
PATH=$1:$PATH
failure_count=0
working_directory=$(mktemp -d)
trap 'status=$?; rm -rf "$working_directory"; exit $((status || failure_count))' EXIT
cd "$working_directory" || exit

# expect STATUS PATTERN INPUT COMMAND...: runs COMMAND with INPUT, and checks its exit status and
# that its standard output and error match the regular expression PATTERN. In INPUT and PATTERN a
# semicolon stands for a line feed.
expect() {
    local output status
    output=$("${@:4}" 2>&1 < <(printf '%s' "${3//;/$'\n'}"))
    status=$?
    if [[ $status != "$1" || ! ${output//$'\n'/;} =~ $2 ]]; then
        printf 'FAILED: %s\nexpected status %s and /%s/, got %s and:\n%s\n' \
            "${*:4}" "$1" "$2" "$status" "$output"
        failure_count=$((failure_count + 1))
    fi
}
