#!/usr/bin/env bash
# Jobs that hang in MPI_Waitall, or that leave without MPI_Finalize.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/mishaps.sh"

test_waitall_waits_for_the_sender_whose_message_was_never_sent() {
    for mishap in halo mixed; do
        start_job $mishap
        until_true stops_include "${BOTH_RECEIVE//Recv/Waitall}"
        end_job KILL
        assert_contains "$(first_finding)" 'Deadlock: rank 0 in MPI_Waitall and rank 1 in'
        clog2TOslog2 -q app.clog2
        assert_equal "$(slog2print app.slog2 | grep -o 'peer=[0-9].*tag=[0-9]*' | sort -u)" \
            $'peer=0, tag=7\npeer=1, tag=7'
    done
}

test_the_merge_drops_the_list_of_senders() {
    need_recorder
    MPE_DELETE_LOCALFILE=no record 3 "$BUILD/tests/bin/halo" 1 0
    assert_matches "$(clog2_print halo.clog2.kept/0.0.clog2)" '(\(peer=[12], tag=[12]\)){2}'
    assert_equal "$(clog2_print halo.clog2 | grep -c peer= || true)" 0
}

test_each_run_that_exits_early_says_once_how_to_view_it() {
    need_recorder
    mpi_program mishaps.c
    for _ in first second; do
        run record 2 -o app ./mishaps leave
        assert_equal "$(grep mpilog: stderr | tr 1 0)" \
            'mpilog: rank 0 exited without MPI_Finalize; view what was recorded with tviewer app.clog2'
    done
    assert_equal "$(count_of MPI_Send)" 20
    touch go
    run record 2 -o app ./mishaps none
    assert_equal "$stderr" 'mpilog: wrote app.clog2; view it with tviewer app.clog2'
    [[ ! -e app.clog2.parts ]]
}

run_tests "$@"
