#!/usr/bin/env bash
# What the viewer shows of a recorded job that is healthy and still runs.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/mishaps.sh"

test_a_healthy_job_shows_no_deadlock_up_to_its_end_and_a_later_one_wins() {
    start_job none
    for _ in 1 2 3 4; do
        stops >/dev/null
        assert_matches "$(first_finding)" '^The run was cut short'
    done
    stops >/dev/null &
    touch go
    wait $!
    end_job
    assert_equal "$(stops)" '0-1 MPI_Finalize returned -'
    assert_equal "$(<notes.txt)" ''

    start_job deadlock
    until_true stops_include "$BOTH_RECEIVE"
    end_job KILL
    assert_contains "$(<notes.txt)" 'not the older app.clog2'
    assert_usual_work_is_kept
}

run_tests "$@"
