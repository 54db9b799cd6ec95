#!/usr/bin/env bash
# Under mpiexec, a merged CLOG2 log gives the trace and the summary that one process does.
. "$(dirname "$0")/parallel_support.sh"

test_states_and_messages_that_span_slabs() {
    need_twin
    random_run 1 32000 | make_clog2 run.clog2
    assert_same_with '1 2 3 8' run.clog2
    assert_built_in_slabs
    assert_contains "$stdout" 'States that never ended'
    assert_contains "$stdout" 'Skipped ends without a start'
    assert_contains "$stdout" 'Skipped sends without a receive'
    assert_contains "$stdout" 'Messages received before they were sent'
}

run_tests "$@"
