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

# busy_column FILE: what the timeline shows beside each row.
busy_column() {
    tviewer "$1" | sed -nE 's/^ +(! )?[0-9.]+ .* ([0-9]+%)$/\2/p' | xargs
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
        'call 0.04 MPI_Barrier takes 40.0 ms more than late ranks explain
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
    assert_equal "$(figures findings kind rank cost_s)" $'state - 19\nlog flush 0 1\nclocks 1 -'
    assert_contains "$(figures findings finding)" '1 of 2 messages runs backwards, by up to 500 ms'
}

test_a_trace_without_mpi_says_where_the_time_goes() {
    printf 'state 0 0 4 read\nstate 1 0 1 read\nstate 1 1 4 sort\n' | make_trace run.slog2
    analyse summary run.slog2
    assert_contains "$(headline)" 'No MPI calls by name'
    assert_equal "$(figures findings kind rank cost_s finding)" 'state - 5 read takes 62% of the time
state - 3 sort takes 38% of the time'
    assert_equal "$(figures efficiencies load_balance max_busy_s rank span_s)" '- - - 4'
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
    assert_equal "$(figures stops ranks category first_start_s status waits_for)" \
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
    assert_equal "$(figures stops ranks category first_start_s waits_for)" '0 MPI_Recv 1 rank 1
1 MPI_Recv 2 rank 2
3 MPI_Recv 4 any rank
2 solve 0 -'
}

test_a_state_that_a_whole_run_can_leave_open_is_no_cut() {
    local name
    for name in solve MPI_Finalize; do
        printf '%s\n' 'state '{0,1}' 0 1 MPI_Barrier' "state 1 2 9 \"$name (unfinished)\"" | make_trace open.slog2
        analyse summary open.slog2
        assert_equal "$(first_finding)" "unfinished The log ends inside a state: rank 1 never left $name"
    done
}

test_ranks_that_stop_alike_are_one_line() {
    for rank in {0..15}; do
        ((rank == 7)) && echo 'state 7 0 1 MPI_Send' && continue
        echo "state $rank $((rank + 1)) 20 \"MPI_Allreduce (unfinished)\""
    done | make_trace hung.slog2
    analyse summary hung.slog2
    assert_equal "$(figures stops ranks count category first_start_s last_start_s last_end_s waits_for)" \
        $'0-6, 8-15 15 MPI_Allreduce 1 16 - rank 7\n7 1 MPI_Send 0 0 1 -'
    assert_contains "$(first_finding)" 'waits for rank 7, which had returned from MPI_Send at 1.00 s'
}

test_a_rank_that_left_has_returned_and_may_be_long_gone() {
    local seen
    for seen in 8.9 3; do
        printf '%s\n' 'state '{0,1}' 0 1 MPI_Barrier' 'state 0 2 9 "MPI_Barrier (unfinished)"' \
            'event '{'0 9',"1 $seen"}' "last seen alive"' | make_trace hung.slog2
        analyse summary hung.slog2
        first_finding >"$seen.txt"
    done
    assert_matches "$(cat 8.9.txt)" 'rank 1, which had returned from MPI_Barrier at 1.000 s$'
    assert_contains "$(cat 3.txt)" 'at 1.000 s and was last seen alive at 3.000 s, 6.00 s before the end'
}

test_a_deadlock_has_no_single_culprit() {
    hung_trace <<'TRACE'
state 0 1 9 "MPI_Allreduce (unfinished)"
state 1 1 9 "MPI_Allreduce (unfinished)"
state 2 1 9 "MPI_Recv (unfinished)" 0 7
state 3 1 9 "MPI_Allreduce (unfinished)"
TRACE
    analyse summary hung.slog2
    assert_contains "$(first_finding)" 'Deadlock:'
    assert_lacks "$(figures findings kind)" 'root cause'
    analyse waits hung.slog2
    assert_matches "$(headline)" '\). 100% of it is in a deadlock, which no one rank causes.$'
}

test_a_brief_deadlock_leaves_the_cause_of_earlier_waiting() {
    printf 'state %s\n' {'0 0 21','1 20 21'}' MPI_Barrier' '0 21 22 "MPI_Recv (unfinished)" 1 0' \
        '1 21 22 "MPI_Recv (unfinished)" 0 0' | hung_trace
    analyse summary hung.slog2
    assert_contains "$(figures findings finding)" 'Rank 1 is the root cause'
}

test_no_root_cause_is_drawn_from_less_waiting_than_polling() {
    printf 'state %s\n' '0 0 8 "MPI_Iprobe (polling)"' {'0 9 10','1 8 10'}' MPI_Barrier' |
        make_trace run.slog2
    analyse summary run.slog2
    assert_lacks "$(figures findings kind)" 'root cause'
    analyse waits run.slog2
    assert_contains "$(headline)" 'Polling takes 8.00 s, more than all waits (1.00 s).'
    analyse summary run.slog2 --time 7.5..
    assert_contains "$(figures findings kind)" 'root cause'
}

test_waits_counts_polling_alike_whether_folded_or_not() {
    polling_traces
    analyse waits plain.slog2
    headline >plain.txt
    analyse waits folded.slog2
    assert_contains "$(headline)" 'Polling takes'
    assert_equal "$(headline)" "$(cat plain.txt)"
}

test_the_simulators_slow_rank_is_found() {
    analyse summary "$DEMO_TRACE"
    assert_matches "$(figures findings kind rank)" '^imbalance 8$'
    assert_matches "$(figures findings kind rank)" '^root cause 8$'
}

test_late_and_idle_ranks_are_named() {
    printf '%s\n' 'state '{'0 0 1','1 0 1','2 6 10'}' MPI_Init' 'event '{0,1}' 10 MPE_Comm_finalize' |
        make_trace run.slog2
    analyse summary run.slog2
    assert_equal "$(figures findings cost_s finding | sed -n '1p;3p')" \
        '9 Rank 2 is busy for only 0 s, the median rank for 9.00 s
6 Ranks start late, rank 2 by 6.00 s'
}

test_a_rank_is_not_busy_after_it_exits() {
    make_trace tau.slog2 <<'TRACE'
state 0 0 4 ".TAU application"
state 0 2 3 "MPI_Finalize()  "
event 0 5 "pid | 10770"
state 1 0 10 ".TAU application"
state 1 2 9 "MPI_Finalize()  "
TRACE
    analyse summary tau.slog2
    assert_equal "$(figures efficiencies load_balance max_busy_s)" '1 3'
    assert_equal "$(busy_column tau.slog2)" '30% 30%'
}

test_work_without_a_state_is_busy_until_the_last_record() {
    printf '%s\n' 'state 0 0 1 MPI_Send' 'event 0 5 MPE_Comm_finalize' 'state 1 0 10 MPI_Recv' |
        make_trace mpe.slog2
    analyse summary mpe.slog2
    assert_equal "$(figures efficiencies max_busy_s rank)" '4 0'
    assert_equal "$(busy_column mpe.slog2)" '40% 0%'
}

test_a_silent_rank_of_a_hung_run_is_still_busy() {
    printf '%s\n' 'state 0 0 1 MPI_Send' 'state 1 0 10 "MPI_Recv (unfinished)" 0 0' | hung_trace
    analyse summary hung.slog2
    assert_equal "$(figures efficiencies max_busy_s rank)" '9 0'
    assert_equal "$(busy_column hung.slog2)" '90% 0%'
}

test_a_main_thread_that_never_communicates_is_left_out() {
    make_trace run.slog2 <<'TRACE'
map "Process-Thread View" world_rank thread
line 0 0 0
line 1 0 1
line 2 1 0
state 0 0 0.001 MPI_Comm_rank
event 0 10 MPE_Comm_finalize
state 1 0 1 MPI_Send
state 1 7 10 MPI_Recv
state 2 0 1 MPI_Recv
state 2 3 10 MPI_Send
TRACE
    analyse summary run.slog2
    assert_equal "$(figures efficiencies mean_busy_s max_busy_s rank)" '4 6 0.1'
    assert_contains "$(caveats)" 'may be asleep: 1 left out'
    assert_equal "$(busy_column run.slog2)" '0% 60% 20%'
    assert_contains "$(figures findings finding)" 'Thread 0.1 is busy 1.5×'
    assert_contains "$(tviewer run.slog2)" 'Thread 0.1 is busy 1.5×'
}

test_the_summary_and_the_hint_name_the_same_rank() {
    printf 'state %s 10 MPI_Barrier\n' '0 0' '1 7' '2 7' '3 7' '4 8' |
        cat - <(printf 'event %d 0 MPE_Comm_init\n' {0..4}) | make_trace run.slog2
    analyse summary run.slog2
    assert_contains "$(figures findings finding)" 'Rank 0 is busy for only 0 s'
    assert_contains "$(tviewer run.slog2)" 'Rank 0 is busy 0% of the time'
}

test_the_median_of_two_is_their_mean() {
    slow_rank_trace run.slog2 4 2 10
    analyse summary run.slog2 --ranks 1-2
    assert_contains "$(figures findings finding)" 'Rank 2 is busy 1.5× as long as the median rank'
}

# skewed_trace ARRIVAL: rank 1 waits 2 s for rank 0, and its answer, sent at 9 s, arrives then.
skewed_trace() {
    make_trace run.slog2 <<TRACE
state 1 0 3 MPI_Recv
state 0 2 3 MPI_Send
arrow 0 1 2 3 message
state 1 9 10 MPI_Send
state 0 $1 $1 MPI_Recv
arrow 1 0 9 $1 message
TRACE
}

test_waits_within_the_clock_error_are_called_so() {
    skewed_trace 6
    analyse summary run.slog2
    assert_contains "$(figures findings finding)" 'Within the clock error: rank 0 seems to cause'
    assert_contains "$(figures findings finding)" 'Late sender, within the clock error:'
    skewed_trace 8
    analyse summary run.slog2
    assert_contains "$(figures findings finding)" 'Rank 0 is the root cause'
}

test_the_clocks_are_warned_of_once_with_the_count_that_waits_gives() {
    skewed_trace 8
    analyse waits run.slog2 --ranks 0
    assert_contains "$(caveats)" '1 of 2 '
    analyse summary run.slog2 --ranks 0
    assert_contains "$(figures findings finding)" '1 of 2 messages runs backwards'
    assert_equal "$(grep -o backwards report.json | wc -l)" 1
    assert_contains "$(caveats)" 'mpicsync on the log'
}

test_a_rank_that_has_left_a_reduce_does_not_hold_it_up() {
    printf 'state %s\n' '0 1 9 "MPI_Reduce (unfinished)"' '1 1 2 MPI_Reduce' \
        '1 3 9 "MPI_Recv (unfinished)" 0 7' '2 0 1 MPI_Send' | hung_trace
    analyse summary hung.slog2
    assert_matches "$(first_finding)" '^cut short .* rank 0 in MPI_Reduce waits for rank 2,'
}

test_different_collectives_wait_for_each_other() {
    printf 'state %s (unfinished)"\n' '0 1 9 "MPI_Reduce' '1 1 9 "MPI_Bcast' | hung_trace
    analyse summary hung.slog2
    assert_contains "$(first_finding)" 'rank 0 in MPI_Reduce and rank 1 in MPI_Bcast wait for each'
}

# on_two_communicators STATE...: line R is rank R of 4, and 11 and 12 are ranks 1 and 2 on their own.
on_two_communicators() {
    {
        echo 'map "Process View" world_rank'
        printf 'line %s\n' '0 0' '1 1' '2 2' '3 3' '11 1' '12 2'
        echo 'map "Communicator View" commID comm_rank'
        printf 'line %s\n' '0 0 0' '1 0 1' '2 0 2' '3 0 3' '11 5 0' '12 5 1'
        printf 'state %s\n' {0..3}' 0 0.5 MPI_Barrier' {11,12}' 0.6 0.7 MPI_Barrier' "$@"
    } | hung_trace
    analyse summary hung.slog2
}

test_a_collective_waits_only_for_its_communicator() {
    on_two_communicators {0,11}' 1 9 "MPI_Barrier (unfinished)"' '3 1 9 "MPI_Recv (unfinished)" 1 7'
    assert_matches "$(first_finding)" '^cut short .* rank 1 in MPI_Barrier waits for rank 2,'
    assert_contains "$(figures stops ranks waits_for)" '0 ranks 1-3'
}

test_barriers_on_two_communicators_can_deadlock() {
    on_two_communicators {0,11,2,3}' 1 9 "MPI_Barrier (unfinished)"'
    assert_contains "$(first_finding)" 'rank 1 in MPI_Barrier and rank 2 in MPI_Barrier wait for each'
}

test_a_wait_from_before_the_range_is_not_counted_as_none() {
    printf '%s\n' 'state 0 0 5 MPI_Recv' 'state 1 4 4.5 MPI_Send' 'arrow 1 0 4.1 4.9 message' |
        make_trace run.slog2
    assert_contains "$(tviewer run.slog2 --report summary --time 1..6)" 'MPI_Recv was already waiting'
}

test_a_comparison_says_which_run_was_cut_short() {
    echo 'state 0 0 9 MPI_Recv' | make_trace whole.slog2
    echo 'state 0 0 5 "MPI_Recv (unfinished)" 0 7' | hung_trace
    assert_contains "$(tviewer hung.slog2 --report stats --against whole.slog2)" 'The new run was cut short'
}

run_tests "$@"
