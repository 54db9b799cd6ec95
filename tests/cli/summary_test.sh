#!/usr/bin/env bash
# tviewer --report summary, on traces with known answers.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/support/figures.sh"

# hung_trace: hung.slog2 of the lines on standard input, in which a receive can name its peer.
hung_trace() {
    cat <(echo 'category state "MPI_Recv (unfinished)" ff0000 "peer=%d, tag=%d"') - |
        make_trace hung.slog2
}

first_finding() {
    figures findings kind finding | sed -n 1p
}

test_efficiencies_and_the_slow_rank() {
    slow_rank_trace run.slog2 4 2 100
    analyse summary run.slog2
    assert_equal "$(figures efficiencies parallel load_balance communication max_busy_s rank)" \
        '0.45 0.5 0.9 0.09 2'
    assert_equal "$(headline)" 'Parallel efficiency 45% = load balance 50% × communication 90%'
    assert_equal "$(figures findings kind cost_s finding | sort)" \
        'call 0.04 Apart from waits, MPI_Barrier is the costliest call
imbalance 0.18 Rank 2 is busy 3.0× as long as the median rank
root cause 0.18 Rank 2 is the root cause of 100% of the waiting
wait 0.18 Wait at collective: MPI_Barrier waits 300 times'
    assert_equal "$(figures findings kind | tail -n 1)" call
    assert_equal "$(figures stops ranks count category status)" '0-3 4 MPI_Barrier returned'
}

test_a_scope_has_its_own_efficiencies() {
    slow_rank_trace run.slog2 4 2 100
    analyse summary run.slog2 --time 10ms..10.6ms --ranks 1-2
    assert_equal "$(figures efficiencies load_balance communication)" '0.75 1'
    assert_equal "$(figures stops ranks category status)" $'1 MPI_Barrier running\n2 compute running'
}

test_polling_is_not_busy_whether_folded_or_not() {
    polling_traces
    for trace in plain folded; do
        analyse summary $trace.slog2 --ranks 0
        assert_equal "$(figures efficiencies max_busy_s)" 0.999503
        analyse summary $trace.slog2 --ranks 1
        assert_equal "$(figures efficiencies max_busy_s)" 0.9998
        # The range holds only 4 of the polls.
        analyse summary $trace.slog2 --ranks 0 --time 499.98ms..500.02ms
        assert_equal "$(figures efficiencies communication)" 0.5
        assert_equal "$(figures findings kind share finding)" \
            'polling 0.5 Polling: rank 0 spins on MPI_Test for 20.0 µs at a stretch'
    done
}

test_log_flushes_and_clock_errors() {
    make_trace run.slog2 <<'TRACE'
state 0 0 10 main
state 1 0 10 main
state 0 2 3 CLOG_Buffer_write2disk
arrow 0 1 4 5 message
arrow 1 0 6 5.5 message
TRACE
    analyse summary run.slog2
    assert_equal "$(figures findings kind rank cost_s)" $'log flush 0 1\nclocks 1 -'
    assert_contains "$(figures findings finding)" '1 of 2 messages run backwards, by up to 500 ms'
}

test_a_trace_without_mpi_says_where_the_time_goes() {
    printf 'state 0 0 4 read\nstate 1 0 1 read\nstate 1 1 4 sort\n' | make_trace run.slog2
    analyse summary run.slog2
    assert_contains "$(headline)" 'No MPI calls by name'
    assert_contains "$(first_finding)" 'the largest state is read'
}

test_a_deadlock_in_a_converted_log_comes_first() {
    make_clog2 hung.clog2 <<'LOG'
0 0 enter MPI_Send
0 1 enter MPI_Barrier
0 2 enter MPI_Barrier
0 3 enter MPI_Barrier
1 0 leave MPI_Send
2 0 enter MPI_Ssend
2 0 send 1 7 64
LOG
    clog2TOslog2 -o hung.slog2 hung.clog2 >/dev/null 2>&1
    analyse summary hung.slog2
    assert_equal "$(first_finding)" \
        'deadlock Deadlock: rank 0 in MPI_Ssend and rank 1 in MPI_Barrier wait for each other'
    assert_equal "$(figures stops ranks category since_s status waits_for)" \
        $'0 MPI_Ssend 2 unfinished rank 1\n1-3 MPI_Barrier 0 unfinished rank 0'
}

test_a_long_circle_is_named_without_those_that_wait_for_it() {
    for rank in {0..9}; do
        echo "state $rank 1 5 \"MPI_Recv (unfinished)\" $((rank % 9 + 1)) 0"
    done | hung_trace
    analyse summary hung.slog2
    assert_contains "$(first_finding)" '9 ranks each wait for the next, 1 → 2 → 3 → 4 → 5 → 6 → … → 1'
    assert_equal "$(figures stops ranks waits_for | tail -n 1)" '0, 9 rank 1'
}

test_a_chain_of_waiting_leads_to_the_rank_that_holds_it_up() {
    hung_trace <<'TRACE'
state 0 1 9 "MPI_Recv (unfinished)" 1 0
state 1 2 9 "MPI_Recv (unfinished)" 2 0
state 2 0 9 "solve (unfinished)"
state 2 3 4 MPI_Send
state 3 4 9 "MPI_Recv (unfinished)" -1 0
TRACE
    analyse summary hung.slog2
    assert_equal "$(first_finding)" \
        'cut short The run was cut short: rank 1 in MPI_Recv waits for rank 2, which is still in solve'
    assert_equal "$(figures stops ranks category since_s waits_for)" '0 MPI_Recv 1 rank 1
1 MPI_Recv 2 rank 2
3 MPI_Recv 4 any rank
2 solve 0 -'
}

test_ranks_that_stop_alike_are_one_line() {
    for rank in {0..15}; do
        ((rank == 7)) && echo 'state 7 0 1 MPI_Send' && continue
        echo "state $rank $((rank + 1)) 20 \"MPI_Allreduce (unfinished)\""
    done | make_trace hung.slog2
    analyse summary hung.slog2
    assert_equal "$(figures stops ranks count category since_s until_s waits_for)" \
        $'0-6, 8-15 15 MPI_Allreduce 1 - rank 7\n7 1 MPI_Send 0 1 -'
    assert_contains "$(first_finding)" 'waits for rank 7, which was last in MPI_Send'
}

test_the_simulators_slow_rank_is_found() {
    analyse summary "$DEMO_TRACE"
    assert_matches "$(figures findings kind rank)" '^imbalance 8$'
    assert_matches "$(figures findings kind rank)" '^root cause 8$'
}

test_late_and_idle_ranks_are_named() {
    printf 'state %s MPI_Init\n' '0 0 1' '1 0 1' '2 6 10' | make_trace run.slog2
    analyse summary run.slog2
    assert_equal "$(figures findings cost_s finding | sed -n '1p;3p')" \
        '9 Rank 2 is busy for only 0 s, the median rank for 9.00 s
6 Ranks start late, rank 2 by 6.00 s'
}

run_tests "$@"
