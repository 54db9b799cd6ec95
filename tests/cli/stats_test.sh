#!/usr/bin/env bash
# tviewer --report stats, on traces with known answers.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/support/figures.sh"

test_states_events_and_arrows_are_counted() {
    ping_trace ping.slog2
    analyse stats ping.slog2
    assert_equal "$(figures categories category kind calls inclusive_s self_s share min_s mean_s \
        max_s imbalance)" 'MPI_Recv state 2 10 10 0.5 5 5 5 1
solve state 1 4 4 0.2 4 4 4 2
main state 1 10 4 0.2 10 10 10 2
MPI_Send state 2 2 2 0.1 1 1 1 1
message arrow 2 - - - 1.4 1.4 1.4 -
checkpoint event 1 - - - - - - -'
    assert_equal "$(headline)" 'MPI takes 60.0% of the time; the largest state is MPI_Recv with 50.0%'
}

test_time_per_state_per_rank_takes_awk() {
    ping_trace ping.slog2
    assert_succeeds tviewer ping.slog2 --report stats --table ranks --format csv
    assert_equal "$(head -n 1 stdout)" rank,category,calls,inclusive_s,self_s
    assert_equal "$(awk -F, '$2 == "main" { print $1, $4 + 0, $5 + 0 }' stdout)" '1 10 4'
}

test_a_range_clips_times_and_counts_calls_where_they_start() {
    ping_trace ping.slog2
    analyse stats ping.slog2 --time 3..8
    assert_equal "$(figures categories category calls inclusive_s self_s max_s)" 'MPI_Recv 1 6 6 5
main 0 5 2 -
solve 0 1 1 -
MPI_Send 1 1 1 1
message 1 - - 1.4
checkpoint 1 - - -'
    analyse stats ping.slog2 --ranks 1
    assert_equal "$(figures ranks rank category self_s)" $'1 MPI_Recv 5\n1 MPI_Send 1\n1 main 4'
}

test_recursion_counts_once_and_shows_in_the_tree() {
    make_trace fib.slog2 <<'TRACE'
state 0 0 10 fib
state 0 1 7 fib
state 0 2 5 add
state 0 3 4 fib
state 0 8 9 add
TRACE
    analyse stats fib.slog2
    assert_equal "$(figures categories category calls inclusive_s self_s)" $'fib 3 10 7\nadd 2 4 3'
    assert_equal "$(figures tree depth category calls inclusive_s self_s)" '1 fib 1 10 3
2 fib 1 6 3
3 add 1 3 2
4 fib 1 1 1
2 add 1 1 1'
}

test_calls_of_no_length_are_siblings_of_the_call_that_they_touch() {
    make_trace run.slog2 <<'TRACE'
state 0 0 10 main
state 0 0 0 MPI_Init
state 0 1 1 MPI_Irecv
state 0 1 3 MPI_Wait
state 0 1 1 MPI_Wait
state 0 3 3 MPI_Irecv
state 0 2 2 callback
TRACE
    analyse stats run.slog2
    assert_equal "$(figures tree depth category calls | sort)" '1 main 1
2 MPI_Init 1
2 MPI_Irecv 2
2 MPI_Wait 2
3 callback 1'
}

test_the_tree_is_bounded_and_loses_no_time() {
    awk 'BEGIN { for (i = 0; i < 500; i++) print "state 0", i, 1000 - i, "descend" }' |
        make_trace deep.slog2
    analyse stats deep.slog2
    assert_equal "$(figures tree depth inclusive_s self_s | sed -n '1p;$p')" $'1 1000 2\n64 874 874'
    assert_equal "$(figures categories calls inclusive_s self_s)" '500 1000 1000'
    assert_contains "$(caveats)" 'The call tree stops at 64 levels'
}

test_the_mix_follows_time() {
    printf 'state 0 0 200 main\nstate 0 100.5 102 MPI_Wait\n' | make_trace run.slog2
    analyse stats run.slog2
    assert_equal "$(figures mix start_s end_s category share | sed -n '100,104p')" '99 100 main 1
100 101 main 0.5
100 101 MPI_Wait 0.5
101 102 MPI_Wait 1
102 103 main 1'
}

test_folded_polls_count_as_plain_ones_do() {
    polling_traces
    for trace in plain folded; do
        analyse stats $trace.slog2
        assert_equal "$(figures ranks rank category calls inclusive_s self_s | grep '^0' | sort)" \
            $'0 MPI_Test 100 0.0002 0.0002\n0 solve 1 1 0.9998'
        analyse stats $trace.slog2 --time 0..500.248ms
        assert_matches "$(figures categories category calls)" '^MPI_Test 50$'
    done
    assert_contains "$(caveats)" 'The range cuts folded polls'
}

test_unfinished_calls_add_to_their_name() {
    make_trace hung.slog2 <<'TRACE'
state 0 0 1 "MPI_Recv()  "
state 0 2 5 "MPI_Recv()   (unfinished)"
state 1 1 5 "MPI_Barrier() (unfinished)"
TRACE
    analyse stats hung.slog2
    assert_equal "$(figures categories category calls inclusive_s)" $'MPI_Recv 2 4\nMPI_Barrier 1 4'
}

test_two_runs_are_compared_by_name() {
    make_trace old.slog2 <<'TRACE'
state 0 0 10 main
state 0 1 3 MPI_Bcast
state 0 4 8 MPI_Recv
TRACE
    make_trace new.slog2 <<'TRACE'
state 0 0 1 pack
state 0 1 8 main
state 0 4 4.5 MPI_Recv
state 1 4 4.5 "MPI_Recv (unfinished)"
TRACE
    analyse stats new.slog2 --against old.slog2
    assert_equal "$(figures changes category only_in old_calls new_calls old_self_s new_self_s \
        self_change_s self_ratio inclusive_change_s inclusive_ratio)" \
        'MPI_Recv - 1 2 4 1 -3 0.25 -3 0.25
main - 1 1 4 6.5 2.5 1.625 -3 0.7
MPI_Bcast old 1 0 2 0 -2 0 -2 0
pack new 0 1 0 1 1 - 1 -'
    assert_contains "$(headline)" 'takes 8.00 s, 20.0% less than the 10.0 s before; MPI_Recv changed'
    assert_contains "$(caveats)" 'The old run has 1 rank and the new one 2'

    analyse stats old.slog2 --against old.slog2
    assert_equal "$(headline)$(caveats)" 'The run takes 10.0 s, as before'
}

test_an_unfinished_state_with_a_source_place_is_named_as_unfinished() {
    make_trace hung.slog2 <<'TRACE'
state 0 0 1 "solve() [{ring.c} {3,1}-{9,1}]"
state 0 2 5 "solve() [{ring.c} {3,1}-{9,1}] (unfinished)"
TRACE
    analyse matches hung.slog2 --find solve
    assert_equal "$(figures matches name)" $'solve\nsolve (unfinished)'
    analyse stats hung.slog2
    assert_equal "$(figures categories category calls)" 'solve 2'
}

run_tests "$@"
