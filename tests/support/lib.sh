# shellcheck shell=bash
# The library of the *_test.sh files. A file sources it, defines test_* functions and ends with
#
#     run_tests "$@"
#
# Each case runs under `set -e -o pipefail` in a subshell of its own, in a fresh directory, so it
# may set a trap on EXIT. Its output is shown only if it fails. To run one file, or some cases:
#
#     [BUILD=DIR] tests/cli/NAME_test.sh [test_CASE ...]

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=$(cd "$ROOT" && realpath -m "${BUILD:-build}")
SHARED=$(dirname "$ROOT")/shared
CORPUS=$SHARED/corpus
DEMO_TRACE=$ROOT/tests/data/halo16.slog2
PACKAGES_DIR=${PACKAGES_DIR:-$BUILD/packages}
export ROOT BUILD SHARED CORPUS DEMO_TRACE PACKAGES_DIR
export PATH=$BUILD/bin:$BUILD/tests/bin:$PACKAGES_DIR/bin:$PATH LC_ALL=C.UTF-8

# A program that links the project's libraries needs the runtime of what they were built with.
mapfile -t INSTRUMENTATION < <(grep -so -- '-fsanitize=[^ ]*' "$BUILD/settings")
if grep -sq -- --coverage "$BUILD/settings"; then
    INSTRUMENTATION+=("-Wl,--whole-archive,-lgcov,--no-whole-archive")
fi

# Ending a case

# fail LINE...
fail() {
    local frame=1
    while [[ ${BASH_SOURCE[frame]} == "${BASH_SOURCE[0]}" ]]; do frame=$((frame + 1)); done
    echo "${BASH_SOURCE[frame]}:${BASH_LINENO[frame - 1]}:" "$1" >&2
    (($# == 1)) || printf '%s\n' "${@:2}" >&2
    touch "$CASE_RECORD/failed" # an exit alone would be lost inside $(...)
    exit 1
}

# skip REASON
skip() {
    echo "$*" >"$CASE_RECORD/skipped"
    exit 0
}

need_command() {
    command -v "$1" >/dev/null || skip "needs $1"
}

need_corpus() {
    [[ -d $CORPUS ]] || skip "needs ../shared/corpus"
    need_command xz
}

need_jumpshot() {
    [[ -f ${JUMPSHOT_LIB:-}/jumpshot.jar ]] || skip "needs JUMPSHOT_LIB"
    need_command java
}

# The independent checker, where it is at hand

PYTHON=${PYTHON:-python3}

has_checker() {
    [[ -f $SHARED/tools/slog2check ]] && command -v "$PYTHON" >/dev/null
}

need_checker() {
    has_checker || skip "needs ../shared/tools/slog2check and python3"
}

slog2check() {
    "$PYTHON" -S "$SHARED/tools/slog2check" "$@"
}

# assert_sound TRACE
assert_sound() {
    ! has_checker || slog2check --strict -v "$1" >&2 || fail "$1 breaks a rule of the format"
}

# Inputs

# corpus_file slog2/NAME.slog2: prints a path to that file, unpacked if it is stored as .xz.
# Takes full paths and names that end in .xz too. Call need_corpus first.
corpus_file() {
    local name=${1#"$CORPUS"/}
    name=${name%.xz}
    if [[ -f $CORPUS/$name ]]; then
        echo "$CORPUS/$name"
        return
    fi
    local copy=$CASE_RECORD/corpus/$name
    mkdir -p "${copy%/*}"
    xz -dc "$CORPUS/$name.xz" >"$copy" || fail "the corpus has no $name"
    echo "$copy"
}

# Prints the name of every SLOG2 file in the corpus, as corpus_file takes them.
corpus_traces() {
    find "$CORPUS/" \( -name '*.slog2' -o -name '*.slog2.xz' \) -printf '%P\n' |
        sed 's/\.xz$//' | sort
}

# overwrite FILE OFFSET BYTES, with escapes such as \xff
overwrite() {
    printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# Assertions

# run COMMAND...: leaves the exit status in $status, and the output in $stdout and $stderr
# and in files of those names.
# shellcheck disable=SC2034 # the tests read $stdout
run() {
    status=0
    "$@" >stdout 2>stderr || status=$?
    stdout=$(tr -d '\0' <stdout)
    stderr=$(tr -d '\0' <stderr)
}

# assert_equal ACTUAL EXPECTED
assert_equal() {
    [[ $1 == "$2" ]] || assert_same_file <(printf '%s\n' "$1") <(printf '%s\n' "$2")
}

# assert_same_file ACTUAL EXPECTED
assert_same_file() {
    diff -au --label expected --label actual "$2" "$1" >"$CASE_RECORD/diff" ||
        fail "not as expected:" "$(head -n 60 "$CASE_RECORD/diff")"
}

# assert_contains TEXT PART
assert_contains() {
    [[ $1 == *"$2"* ]] || fail "no '$2' in:" "$1"
}

# assert_lacks TEXT PART
assert_lacks() {
    [[ $1 != *"$2"* ]] || fail "unwanted '$2' in:" "$1"
}

# assert_matches TEXT REGEX: some line matches the extended regular expression.
assert_matches() {
    grep -aEq -- "$2" <<<"$1" || fail "nothing matches /$2/ in:" "$1"
}

# assert_succeeds COMMAND...: as run, and it exits 0 with nothing on standard error.
assert_succeeds() {
    run "$@"
    [[ $status == 0 && -z $stderr ]] || fail "'$*' exited $status and said:" "$stderr"
}

# assert_fails REGEX COMMAND...: as run, and it exits 1 or 2 with one matching line on
# standard error.
assert_fails() {
    run "${@:2}"
    [[ $status == [12] ]] || fail "'${*:2}' exited $status and said:" "$stderr"
    [[ $(wc -l <stderr) == 1 ]] || fail "'${*:2}' did not say exactly one line:" "$stderr"
    assert_matches "$stderr" "$1"
}

# Running the cases

run_case() (
    mkdir "$CASE_RECORD/work" && cd "$CASE_RECORD/work" || exit
    set -eEu -o pipefail
    trap 'echo "${BASH_SOURCE[0]}:$LINENO: status $? from: $BASH_COMMAND" >&2' ERR
    "$1"
)

# report_case NUMBER NAME STATUS: one result in the Test Anything Protocol.
report_case() {
    if [[ $3 != 0 || -e $CASE_RECORD/failed ]]; then
        echo "not ok $1 - $2"
        tr '\000-\010\013-\037' '?' <"$CASE_RECORD/output" | awk '{ print "# " $0 }'
        return 1
    elif [[ -e $CASE_RECORD/skipped ]]; then
        echo "ok $1 - $2 # SKIP $(<"$CASE_RECORD/skipped")"
    else
        echo "ok $1 - $2"
    fi
}

run_tests() {
    local cases=("$@") number=0 result=0 name
    (($#)) || mapfile -t cases < <(compgen -A function test_)
    ALL_RECORDS=$(mktemp -d)
    trap 'rm -rf "$ALL_RECORDS"' EXIT
    set +e # and run_case is in no condition, where bash would ignore its set -e
    echo "1..${#cases[@]}"
    for name in "${cases[@]}"; do
        CASE_RECORD=$ALL_RECORDS/$((++number))
        mkdir "$CASE_RECORD"
        export XDG_CACHE_HOME=$CASE_RECORD/cache # the viewer keeps converted logs there
        export XDG_CONFIG_HOME=$CASE_RECORD/config # and must not read the user's settings
        run_case "$name" </dev/null >"$CASE_RECORD/output" 2>&1
        report_case "$number" "$name" $? || result=1
        rm -rf "$CASE_RECORD"
    done
    return "$result"
}
