#!/usr/bin/env bash
# What the viewer shows of a recorded job that hangs and dies.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/mishaps.sh"

test_a_deadlock_shows_while_it_lasts_and_after_sigkill() {
    start_job deadlock
    until_true stops_include "$BOTH_RECEIVE"
    end_job KILL
    [[ ! -e app.clog2 ]]
    run tviewer app.clog2 --report summary
    assert_contains "$stdout" 'Deadlock: rank 0 in MPI_Recv and rank 1 in MPI_Recv wait for each'
    assert_equal "$(stops)" "$BOTH_RECEIVE"
    assert_usual_work_is_kept
}

test_a_killed_job_can_be_merged_for_mpe() {
    need_jumpshot
    start_job deadlock
    until_true stops_include "$BOTH_RECEIVE"
    end_job KILL
    clog2_repair app.clog2
    rm -r app.clog2.parts
    assert_equal "$(stops)" "$BOTH_RECEIVE"
    java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -o mpe.slog2 app.clog2
    analyse stats mpe.slog2
    assert_contains "$(figures categories category calls)" 'message 20'
}

test_abort_and_a_crash_keep_the_log() {
    for mishap in abort crash; do
        start_job $mishap
        until_true stops_include '1 MPI_Recv unfinished rank 0'
        touch go
        end_job
        assert_contains "$(stops)" '1 MPI_Recv unfinished rank 0'
        assert_contains "$(first_finding)" 'cut short: rank 1 in MPI_Recv waits for rank 0'
        assert_usual_work_is_kept
        [[ $mishap == crash ]] || assert_equal "$(grep mpilog: job.txt)" \
            'mpilog: rank 0 called MPI_Abort; view what was recorded with tviewer app.clog2'
    done
}

test_a_collective_waits_for_the_rank_that_is_elsewhere_at_sigterm() {
    start_job barrier
    until_true stops_include '0 MPI_Barrier'
    end_job TERM
    assert_equal "$(stops)" $'0 MPI_Barrier unfinished rank 1\n1 MPI_Send returned -'
    assert_usual_work_is_kept
}

has_polled() {
    local count
    count=$(count_of MPI_Test)
    ((${count:-0} > 100000)) && POLLS=$count
}

test_a_rank_killed_in_a_polling_loop_keeps_its_polls() {
    start_job poll
    until_true has_polled
    end_job KILL
    (($(count_of MPI_Test) >= POLLS))
    assert_equal "$(stops)" $'0 MPI_Test polling -\n1 MPI_Recv unfinished rank 0'
    assert_contains "$(first_finding)" 'waits for rank 0, which was polling with MPI_Test'
}

run_tests "$@"
