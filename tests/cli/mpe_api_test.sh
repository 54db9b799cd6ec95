#!/usr/bin/env bash
# MPE's logging calls in MPI programs, in each way of linking them.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/recording.sh"
. "$ROOT/tests/support/mpe_logs.sh"

OWN_DRAWABLES='high State 2
late State 2
low State 2
mark Event 2
message Arrow 1
odd State 2
single Event 2
step State 6'

assert_own_log() {
    assert_equal "$status: $stdout" '0: 0 0 own log.clog2'
    assert_equal "$(echo ./*.clog2*)" './own log.clog2'
    assert_equal "$(drawn 'own log.clog2' | without_mpi_calls)" "$OWN_DRAWABLES"
    assert_contains "$(listing 'own log.clog2')" 'step 2 of three'
    assert_contains "$(listing 'own log.clog2')" 'msg_tag=42, msg_size=1000'
}

# One of each rank's ten barriers comes while the log is stopped.
assert_barriers() {
    assert_equal "$(drawn 'own log.clog2' | grep ^MPI_Barrier)" 'MPI_Barrier State 18'
}

test_libmpe_logs_only_what_it_is_asked_to() {
    need_recorder
    mpi_program mpe_states.c -lmpe
    run on_processes 2 ./mpe_states
    assert_own_log
    assert_lacks "$(drawn 'own log.clog2')" MPI_
}

test_liblmpe_adds_the_mpi_calls() {
    need_recorder
    mpi_program mpe_states.c -llmpe -lmpe
    run on_processes 2 ./mpe_states
    assert_own_log
    assert_barriers
}

test_mpilog_adds_the_mpi_calls_to_the_same_log() {
    need_recorder
    mpi_program mpe_states.c -lmpe
    run record 2 ./mpe_states
    assert_own_log
    assert_barriers
}

test_mpilog_does_not_double_what_liblmpe_logs() {
    need_recorder
    mpi_program mpe_states.c -llmpe -lmpe
    run record 2 ./mpe_states
    assert_own_log
    assert_barriers
}

test_mpe_converts_states_that_are_described_late_or_numbered_freely() {
    need_recorder
    need_jumpshot
    mpi_program mpe_states.c -lmpe
    on_processes 2 ./mpe_states
    assert_equal "$(drawn_by_mpe 'own log.clog2')" "$OWN_DRAWABLES"
    record 2 ./mpe_states
    assert_equal "$(drawn_by_mpe 'own log.clog2' | without_mpi_calls)" "$OWN_DRAWABLES"
}

test_the_environment_names_the_log_and_keeps_the_parts() {
    need_recorder
    mpi_program mpe_states.c -lmpe
    mkdir scratch
    MPE_LOGFILE_PREFIX=été MPE_TMPDIR=$PWD/scratch MPE_DELETE_LOCALFILE=no CLOG_BLOCK_SIZE=1024 \
        MPE_LOG_RANK2PROCNAME=yes run on_processes 2 ./mpe_states
    assert_equal "$stdout" '0 0 été.clog2'
    assert_equal "$(drawn été.clog2)" "$OWN_DRAWABLES"
    assert_contains "$(clog2_print été.clog2 | tr -d '\0')" 'block_size = 1024'
    assert_equal "$(find scratch -type f -name '*.0.clog2' | wc -l)" 2
    assert_matches "$(<été.clog2.pnm)" '^Rank 1 : .'
}

# Prints "TAG FROM TO" for each arrow, with world ranks.
arrows() {
    listing "$1" | awk '
        /^Title:/ { in_map = /Process View/ }
        in_map && /^[0-9]+, [0-9]+: / { world_rank[$2 + 0] = $3 }
        /Primitive.*msg_tag=[0-9]/ {
            match($0, /msg_tag=[0-9]+/)
            print substr($0, RSTART + 8, RLENGTH - 8), ends()
        }
        function ends(  words) {
            match($0, /\([^ ]+, [0-9]+\) \([^ ]+, [0-9]+\)/)
            split(substr($0, RSTART, RLENGTH), words, " ")
            return world_rank[words[2] + 0] " " world_rank[words[4] + 0]
        }' | sort -n
}

# Each tag spells the world ranks of its sender and its receiver.
assert_comms_log() {
    assert_equal "$status: $stdout" '0: 1'
    assert_equal "$(arrows comms.clog2)" $'2 0 2\n12 1 2\n21 2 1'
    assert_contains "$(drawn comms.clog2)" 'inside State 3'
}

test_members_agree_on_a_communicator_without_wrappers() {
    need_recorder
    mpi_program mpe_comms.c -lmpe
    run on_processes 3 ./mpe_comms
    assert_comms_log
}

test_states_share_a_communicator_with_its_mpi_calls() {
    need_recorder
    mpi_program mpe_comms.c -lmpe
    run record 3 ./mpe_comms
    assert_comms_log
    listing comms.clog2 >listed
    sed -nE 's/.*Primitive.*name=inside,.*, ([0-9]+)\).*/\1/p' listed | sort -u >own_lines
    sed -nE 's/.*Primitive.*name=MPI_Barrier,.*, ([0-9]+)\).*/\1/p' listed | sort -u >barrier_lines
    assert_equal "$(comm -12 own_lines barrier_lines | wc -l)" 3
}

test_calls_outside_mpi_are_explained_and_lose_nothing() {
    need_recorder
    mpi_program mpe_order.c -lmpe
    run on_processes 2 ./mpe_order
    assert_equal "$status: $stdout" $'0: 0 3\n0 3'
    assert_equal "$(grep -c 'MPE_Init_log came before MPI_Init' stderr)" 1
    assert_equal "$(grep -c 'MPE_Finish_log came after MPI_Finalize.*mpe_order.clog2' stderr)" 1
    clog2_join -o joined.clog2 mpe_order.clog2.parts/*.clog2
    assert_equal "$(drawn joined.clog2)" $'last seen alive Event 2\nwork State 2'
}

test_the_example_in_the_manual() {
    need_recorder
    sed -n '/^#include <mpe.h>/,/^}/p' "$ROOT/man/mpe_log.3" >steps.c
    mpi_program ./steps.c -lmpe
    on_processes 2 ./steps
    assert_equal "$(drawn steps.clog2)" 'solve State 6'
    assert_contains "$(listing steps.clog2)" 'step 3'
}

run_tests "$@"
