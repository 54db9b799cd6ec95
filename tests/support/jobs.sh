# shellcheck shell=bash
# What the tests of a recorded job's start and end share. Source it after lib.sh.
# shellcheck disable=SC2154 # run sets $status, $stdout and $stderr
. "$ROOT/tests/support/recording.sh"

# Builds tests/programs/job_ring.c once for all cases, and copies it to ./ring.
need_ring() {
    need_recorder
    [[ -x $ALL_RECORDS/job_ring ]] || (cd "$ALL_RECORDS" && mpi_program job_ring.c -O1)
    cp "$ALL_RECORDS/job_ring" ring
}

# arrows LOG [SECONDS]: how many there are, how many run backwards by more than that, and how many
# records are out of order. The log's messages must all be on the world.
arrows() {
    clog2_print "$1" | awk -F '[ =]+' -v slack="${2:-0}" '
        $1 == "ts" { disorder += $2 < last; last = $2 }
        $12 == "send" { sent[$6, $16, sends[$6, $16]++] = $2 }
        $12 == "recv" { received[$16, $6, receives[$16, $6]++] = $2 }
        END { for (message in sent)
                  if (message in received) { count++; backwards += received[message] + slack < sent[message] }
              print count + 0, backwards + 0, disorder + 0 }'
}

# assert_result NUMBER: the program that was run ended as it would have unrecorded.
assert_result() {
    [[ $status == 0 && $stdout == "result $1" ]] || fail "exited $status after:" "$stdout" "$stderr"
}

# assert_said REGEX...: the job's standard error is just these lines.
assert_said() {
    local lines
    mapfile -t lines <stderr
    ((${#lines[@]} == $#)) || fail "expected $# lines:" "$stderr"
    for line in "${lines[@]}"; do
        assert_matches "$line" "^mpilog: $1"
        shift
    done
}

# assert_files NAME...: all that is here, but for the programs and what `run` leaves.
assert_files() {
    assert_equal "$(find . -mindepth 1 ! -name ring ! -name 'std[eo]*' -printf '%P\n' | sort)" \
        "$(printf '%s\n' "$@" | sort)"
}

await_file() {
    for _ in {1..400}; do
        [[ ! -e $1 ]] || return 0
        sleep 0.05
    done
    fail "$1 never appeared"
}
