#!/usr/bin/env bash
# Uneven logs, in small: each is converted in full and drawn.
. "$(dirname "$0")/../support/lib.sh"

# converts_and_draws SHAPE COUNT DRAWABLES NAME
converts_and_draws() {
    assert_succeeds make_uneven_clog2 "$1" "$2" run.clog2
    assert_succeeds clog2TOslog2 run.clog2
    assert_contains "$stdout" "Number of Drawables = $3"$'\n'
    assert_contains "$stdout" 'Number of Unmatched Events = 0'
    assert_succeeds tviewer run.slog2 --frame --size 200x50
    assert_contains "$stdout" '16 ranks'
    assert_contains "$stdout" "$4"
}

test_a_burst_in_a_long_run() {
    converts_and_draws burst 16000 73600 compute
}

test_messages_all_in_flight_at_once() {
    converts_and_draws flight 16000 48016 MPI_Isend
}

test_states_nested_a_thousand_deep() {
    converts_and_draws deep 32000 32000 recurse
}

test_one_rank_with_nearly_all_the_events() {
    converts_and_draws lopsided 20000 20320 MPI_Comm_rank
}

run_tests "$@"
