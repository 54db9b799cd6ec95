#!/usr/bin/env bash
# tviewer --report histogram, on traces with known answers.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/support/figures.sh"

# Two ranks share 1,000 waits of 1 to 1,000 ms, the odd ones on rank 1. Sends are more, but shorter.
waits_trace() {
    awk 'BEGIN {
        print "leaf 4096\nstate 0 0 2002 main"
        for (i = 1; i <= 1000; i++) {
            ms = i * 37 % 1000 + 1
            printf "state %d %d %.3f MPI_Wait\n", ms % 2, 2 * i, 2 * i + ms / 1000
            for (rank = 0; rank < 2; rank++)
                printf "state %d %.1f %.3f MPI_Send\n", rank, 2 * i + 1.5, 2 * i + 1.501
        }
    }' | make_trace waits.slog2
}

test_the_call_with_most_time_gets_exact_percentiles() {
    waits_trace
    analyse histogram waits.slog2
    assert_equal "$(figures percentiles category percentile duration_s)" 'MPI_Wait 0 0.001
MPI_Wait 50 0.5
MPI_Wait 99 0.99
MPI_Wait 100 1'
    assert_contains "$(headline)" 'MPI_Wait: 1000 calls, median 500 ms, 99th percentile 990 ms'
}

test_a_duration_on_an_edge_is_in_the_bin_above() {
    waits_trace
    analyse histogram waits.slog2
    assert_equal "$(figures durations from_s to_s calls | paste -sd ,)" "0.001 0.002 1,\
0.002 0.005 3,0.005 0.01 5,0.01 0.02 10,0.02 0.05 30,0.05 0.1 50,0.1 0.2 100,0.2 0.5 300,\
0.5 1 500,1 2 1"
    assert_equal "$(figures ranks rank from_s calls | grep ' 0.002 ')" $'0 0.002 2\n1 0.002 1'
}

test_a_narrow_spread_gets_finer_bins() {
    printf 'state 0 %s work\n' '0 1.1' '2 3.3' '4 6.2' | make_trace run.slog2
    analyse histogram run.slog2
    assert_equal "$(figures durations from_s to_s calls total_s)" '1 1.2 1 1.1
1.2 1.5 1 1.3
1.5 2 0 0
2 2.5 1 2.2'
}

test_only_calls_that_start_in_the_scope_count() {
    waits_trace
    analyse histogram waits.slog2 --time 2.01..9 --ranks 1
    assert_equal "$(figures percentiles duration_s | paste -sd ' ')" '0.075 0.075 0.149 0.149'
}

test_messages_by_size_and_transfer_time() {
    make_trace run.slog2 <<'TRACE'
category arrow message ffffff "msg_tag=%d, msg_size=%d"
arrow 0 1 1 2 message 7 0
arrow 0 1 2 3.1 message 7 1024
arrow 1 0 3 4 message 7 2047
arrow 1 0 5 4.75 message 7 2048
TRACE
    analyse histogram run.slog2
    assert_equal "$(figures sizes from_bytes to_bytes messages total_bytes)" '0 1 1 0
1024 2048 2 3071
2048 4096 1 2048'
    assert_equal "$(figures transfers from_s to_s messages)" $'-0.25 0 1\n1 1.2 3'
    assert_contains "$(caveats)" '1 of 4 messages runs backwards, by up to 250 ms'
}

test_folded_polls_count_in_full() {
    polling_traces
    analyse histogram folded.slog2 --ranks 0
    assert_contains "$(headline)" 'MPI_Test: 100 calls, median 2.00 µs'
    assert_contains "$(caveats)" 'mean of its run'
}

test_a_trace_of_events_has_no_durations() {
    echo 'event 0 1 tick' | make_trace run.slog2
    analyse histogram run.slog2
    assert_equal "$(headline)$(figures durations calls)" 'No state or message starts here'
}

run_tests "$@"
