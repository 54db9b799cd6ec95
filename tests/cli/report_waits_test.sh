#!/usr/bin/env bash
# --report waits and --report path, on traces whose answers are known.
. "$(dirname "$0")/../support/lib.sh"

# rows REPORT TABLE FIELDS [OPTION...]: some columns of t.slog2's table, with | between rows.
rows() {
    tviewer t.slog2 --report "$1" --table "$2" --format csv "${@:4}" | sed 1d | cut -d, -f"$3" |
        sed -E 's/\.0(,|$)/\1/g' | paste -sd'|'
}

kinds() {
    rows waits kinds 1-4 "$@"
}

# Who waits for whom, from when and how long, the longest first.
waits() {
    rows waits longest 3-6 "$@"
}

words() {
    tviewer t.slog2 --report "$1" "${@:2}" | tr -s ' \n' ' '
}

# assert_halo_totals TRACE TOTALS
assert_halo_totals() {
    tviewer "$1" --report waits --format json >waits.json
    tviewer "$1" --report path --format json >path.json
    jq -e --slurpfile waits waits.json --slurpfile path path.json '
        def near($x): . - $x | fabs < 1e-6;
        def time($kind): [$waits[0].tables.kinds[] | select(.kind == $kind).time_s] | add;
        $waits[0].tables.causes as $causes | $path[0].tables.ranks[0] as $top |
        (.late_sender_s | near(time("late sender"))) and
        (.collective_wait_s | near(time("wait at collective"))) and
        (.late_sender_s + .collective_wait_s | near([$causes[].cost_s] | add)) and
        "\($causes[0].rank)" == "\(.slow_rank)" and "\($top.rank)" == "\(.slow_rank)" and
        $top.share > 0.9 and $waits[0].caveats == []' "$2" >/dev/null ||
        fail "$1 differs from its totals:" "$(cat "$2")" "$(head -n 12 waits.json path.json)"
}

test_halo_totals_are_found_and_the_slow_rank_is_the_cause() {
    need_command jq
    local shape ranks steps seed
    for shape in '4 300 2' '7 95 3' '64 40 4' '1024 10 5'; do
        read -r ranks steps seed <<<"$shape"
        make_halo_clog2 "$ranks" "$steps" run.clog2 "$seed" >totals.json
        traceTOslog2 -q -o "$ranks.slog2" run.clog2
        assert_halo_totals "$ranks.slog2" totals.json
    done
}

test_the_same_holds_for_the_reference_converter_also_in_mid_run() {
    need_jumpshot
    need_command jq
    local shape ranks steps seed
    for shape in '4 300 6' '1024 10 7'; do
        read -r ranks steps seed <<<"$shape"
        make_halo_clog2 "$ranks" "$steps" run.clog2 "$seed" >totals.json
        java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -o "$ranks.slog2" run.clog2 >/dev/null
        assert_halo_totals "$ranks.slog2" totals.json
    done
    assert_parts_add_up 4.slog2
}

# The run, cut at times where some ranks have left a collective that others are in.
assert_parts_add_up() {
    local cut part
    cut=$(tviewer "$1" --report waits --table longest --format csv --time 20ms..40ms |
        awk -F, '/Allreduce/ && !found++ { printf "%.9fs", $5 + $6 + 11e-6 }')
    for part in .. "..$cut" "$cut..50ms" 50ms..; do
        tviewer "$1" --report waits --format csv --time "${part/#../0..}" |
            awk -F, 'NR > 1 { sum += $4 } END { printf "%.12f\n", sum }'
    done | awk 'NR == 1 { rest = $1; next } $1 > 0 { rest -= $1; parts++ }
        END { exit !(parts == 3 && rest * rest < 1e-18) }' || fail "the parts differ from the whole"
}

test_the_cause_is_the_slow_rank_and_not_its_neighbour() {
    make_halo_clog2 16 200 run.clog2 >/dev/null
    traceTOslog2 -q -o t.slog2 run.clog2
    assert_contains "$(words waits)" \
        '61% of all rank time is waiting (596 ms of 983 ms). Rank 8 causes 96% of it.'
    assert_contains "$(words path)" '99.8% of it is on rank 8. Balancing compute could save up to 37.6 ms'
    assert_parts_add_up t.slog2
}

test_a_chain_passes_its_cost_back_and_is_the_path() {
    make_trace t.slog2 <<'TRACE'
state 0 0 8 solve
state 0 8 9 MPI_Send
state 1 0 9 MPI_Recv
state 1 9 12 pack
state 1 12 13 MPI_Send
state 2 0 14 MPI_Recv
arrow 0 1 8 9 message
arrow 1 2 12 14 message
TRACE
    assert_equal "$(kinds)" 'late sender,MPI_Recv,2,20'
    assert_equal "$(rows waits causes 1,2,4)" '0,16,8|1,4,12'
    assert_equal "$(rows waits causes 1,2,4 --ranks 2)" '0,8,0|1,4,12'
    assert_equal "$(rows path hops 1-6)" '0,0,8,1,MPI_Recv,8|8,1,4,2,MPI_Recv,12|12,2,2,,,'
    assert_equal "$(rows path categories 1,2)" 'solve,8|MPI_Recv,3|pack,3'
    assert_equal "$(rows path categories 4,5 --ranks 1-2)" '0,8|1.5,1.5|1.5,1.5'
    assert_equal "$(kinds --time 2..10)" 'late sender,MPI_Recv,0,14'
}

test_a_call_takes_its_longest_wait_and_not_the_sum() {
    make_trace t.slog2 <<'TRACE'
state 0 0 10 MPI_Waitall
state 0 9 9.5 MPE_Irecv_waited
state 1 3 4 MPI_Isend
state 2 7 8 MPI_Isend
arrow 1 0 3.5 9.1 message
arrow 2 0 7.5 9.2 message
TRACE
    assert_equal "$(kinds)" 'late sender,MPI_Waitall,1,7'
    assert_equal "$(waits)" '0,2,0,7'
}

test_only_a_blocking_send_that_is_still_in_its_call_has_a_late_receiver() {
    make_trace t.slog2 <<'TRACE'
state 0 0 5 MPI_Send
state 1 3 6 MPI_Recv
arrow 0 1 0.1 5.9 message
state 0 10 11 MPI_Send
state 1 13 14 MPI_Recv
arrow 0 1 10.1 13.9 message
state 0 20 25 MPI_Isend
state 1 23 26 MPI_Recv
arrow 0 1 20.1 25.9 message
state 0 30 39 MPI_Sendrecv
state 1 32 33 MPI_Send
state 2 37 40 MPI_Recv
arrow 1 0 32.1 38.9 message
arrow 0 2 30.1 39.9 message
TRACE
    assert_equal "$(kinds)" 'late receiver,MPI_Sendrecv,1,7|late receiver,MPI_Send,1,3'
    assert_equal "$(waits)" '0,2,30,7|0,1,0,3'
}

test_a_blocking_probe_waits_for_the_message_of_the_next_receiving_call() {
    make_trace t.slog2 <<'TRACE'
state 0 0 8 MPI_Probe
state 0 8 8.5 MPI_Get_count
state 0 9 10 MPI_Recv
state 1 7 7.5 MPI_Send
arrow 1 0 7.1 9.9 message
state 0 10 11 MPI_Recv
state 2 7.5 8 MPI_Send
arrow 2 0 7.6 10.9 message
state 0 20 25 MPI_Mprobe
state 0 25 26 MPI_Imrecv
state 0 27 28 MPI_Wait
state 2 24 25 MPI_Isend
arrow 2 0 24 28 message
state 0 30 31 MPI_Probe
state 0 31 35 MPI_Recv
state 1 34 35 MPI_Send
arrow 1 0 34 35 message
state 0 40 41 MPI_Probe
TRACE
    assert_equal "$(kinds)" 'late sender,MPI_Probe,1,7|late sender,MPI_Mprobe,1,4|late sender,MPI_Recv,1,3'
    assert_equal "$(waits)" '0,1,0,7|0,2,20,4|0,1,31,3'
    assert_equal "$(waits --time 2..5)" '0,1,2,3'
}

test_polls_never_wait() {
    make_trace t.slog2 <<'TRACE'
state 0 0 5 MPI_Test
state 1 4 4.5 MPI_Isend
arrow 1 0 4.1 4.9 message
state 0 10 15 "MPI_Testall (polling)"
state 1 14 14.5 MPI_Isend
arrow 1 0 14.1 14.9 message
TRACE
    assert_contains "$(words waits)" 'No call waits for another rank.'
    assert_lacks "$(words waits)" 'outside any MPI call'
}

test_scan_and_rooted_collectives() {
    make_trace t.slog2 <<'TRACE'
state 0 2 3 MPI_Scan
state 1 1 3 MPI_Scan
state 2 8 9 MPI_Scan
state 0 10 15 MPI_Bcast
state 1 13 14 MPI_Bcast
state 2 18 19 MPI_Bcast
state 0 20 21 MPI_Reduce
state 1 22 29 MPI_Reduce
state 2 27 28 MPI_Reduce
TRACE
    assert_equal "$(kinds)" \
        'early reduce,MPI_Reduce,1,5|late broadcast,MPI_Bcast,1,3|wait at collective,MPI_Scan,1,1'
    assert_equal "$(waits)" '1,2,22,5|0,1,10,3|1,0,1,1'
    assert_equal "$(waits --time 23..)" '1,2,23,4'
    assert_contains "$(words waits)" 'are estimates: the root is not recorded'
}

test_collectives_that_disagree_are_reported_and_skipped() {
    make_trace t.slog2 <<'TRACE'
state 0 0 3 MPI_Barrier
state 1 2 3 MPI_Allreduce
state 0 10 15 MPI_Barrier
state 1 14 15 MPI_Barrier
state 0 20 29 MPI_Barrier
TRACE
    assert_equal "$(waits)" '0,1,10,4'
    assert_matches "$(words waits)" 'different calls: 1 collective, at 0.* lack of a rank: 1 collective, at 20'
}

test_a_rank_that_never_comes_does_not_hold_up_the_rest() {
    awk 'BEGIN {
        for (i = 0; i < 70000; i++)
            printf "state 0 %d %d.5 MPI_Barrier\n", i, i
        print "state 1 10 20 MPI_Recv\nstate 2 15 16 MPI_Send\narrow 2 1 15 20 message"
    }' | make_trace t.slog2
    assert_equal "$(waits)" '1,2,10,5'
    assert_contains "$(words waits)" '70000 collectives, the first at 0'
}

test_init_and_finalize_are_barriers_where_nobody_leaves_early() {
    make_trace t.slog2 <<'TRACE'
state 0 0 9 MPI_Init
state 1 8 9 "MPI_Init_thread()"
state 2 2 9 MPI_Init
state 0 9 12 solve
state 0 12 14 MPI_Finalize
state 1 10 14 MPI_Finalize
state 2 11 13 MPI_Finalize
TRACE
    assert_equal "$(waits)" '0,1,0,8|2,1,2,6|1,0,10,2|2,0,11,1'
    assert_equal "$(waits --time 7..10.5)" '0,1,7,1|2,1,7,1|1,0,10,0.5'
    assert_equal "$(rows waits causes 1,2)" '1,14|0,3'
    assert_equal "$(rows path ranks 1,2)" '1,10|0,4'
    assert_equal "$(rows path categories 1,2 | cut -d'|' -f1,2)" '(not started),8|solve,3'
    assert_contains "$(words path)" 'is on rank 1. Others wait 8.00 s for rank 1 to start.'
}

test_init_and_finalize_are_no_barriers_if_a_rank_leaves_early_or_lacks_them() {
    make_trace t.slog2 <<'TRACE'
state 0 0 9 MPI_Init
state 1 8 9 MPI_Init
state 2 2 3 MPI_Init
state 0 10 13 MPI_Barrier
state 1 12 13 MPI_Barrier
state 2 12 13 MPI_Barrier
state 0 13 19 MPI_Finalize
state 1 18 19 MPI_Finalize
TRACE
    assert_equal "$(kinds)" 'wait at collective,MPI_Barrier,1,2'
    assert_equal "$(kinds --time 5..)" 'wait at collective,MPI_Barrier,1,2'
    assert_lacks "$(words waits)" 'Skipped'
}

test_a_scope_that_starts_in_mid_run_says_that_blame_stops_there() {
    printf 'state %s MPI_Barrier\n' '0 0 9' '1 8 9' | make_trace t.slog2
    assert_contains "$(words waits --time 2..)" "Blame stops at the scope's start"
    assert_contains "$(words path --time 2..)" "The path stops at the scope's start"
    assert_lacks "$(words waits --time ..5)$(words path --time ..5)" "scope's start"
}

test_a_headline_says_when_its_waits_are_within_the_clock_error() {
    make_trace t.slog2 <<'TRACE'
state 0 0 2 MPI_Recv
state 1 1 5 MPI_Send
arrow 1 0 4.5 1.5 message
state 0 10 30 MPI_Recv
state 1 28 29 MPI_Send
arrow 1 0 28.5 29.5 message
TRACE
    assert_matches "$(words waits --time ..9)" '^Within the clock error of 3.00 s: .* is waiting'
    assert_matches "$(words path --time ..9 --ranks 0)" '^Within the clock error of 3.00 s: the critical'
    assert_lacks "$(words waits)$(words path)" 'Within the clock error'
}

test_a_near_tie_names_both_ranks() {
    printf 'state %s MPI_Barrier\n' '0 0 21' '1 20 21' '0 41 42' '1 22 41.5' | make_trace t.slog2
    assert_contains "$(words path)" '52.4% of it is on rank 0, and 47.6% on rank 1.'
    assert_contains "$(words waits)" 'Rank 1 causes 51% of it, and 49% is due to rank 0.'
}

test_messages_inside_a_collective_leave_it_a_collective() {
    printf 'state 0 0 5 BARRIER\nstate 1 3 5 BARRIER\narrow 1 0 3.5 4 message\n' | make_trace t.slog2
    assert_equal "$(kinds)" 'wait at collective,BARRIER,1,3'
}

test_threads_stay_apart_and_share_their_ranks_collectives() {
    make_trace t.slog2 <<'TRACE'
map "Process-Thread View" world_rank thread
line 0 0 0
line 1 0 1
line 2 1 0
map "Communicator-Thread View" commID comm_rank thread
line 0 0 0 0
line 1 0 0 1
line 2 0 1 0
state 0 0 9 MPI_Barrier
state 1 1 5 MPI_Recv
state 2 4 4.5 MPI_Send
state 2 8 9 MPI_Barrier
arrow 2 1 4.1 4.9 message
TRACE
    assert_equal "$(kinds)" 'wait at collective,MPI_Barrier,1,8|late sender,MPI_Recv,1,3'
    assert_equal "$(rows waits ranks 3)" '8|3|0'
}

test_backward_and_stray_messages_are_told() {
    make_trace t.slog2 <<'TRACE'
state 0 0 2 MPI_Recv
state 1 3 4 MPI_Send
arrow 1 0 3.5 1.5 message
state 0 5 9 MPI_Recv
arrow 1 0 7 8 message
TRACE
    assert_equal "$(waits)" '0,1,0,2'
    assert_equal "$(waits --time ..1)" '0,1,0,1'
    assert_matches "$(words path)" 'Clocks disagree: 1 of 2 messages runs backwards, by up to 2.00 s.*mpicsync'
    assert_contains "$(words waits)" '1 of 2 messages has an end outside any MPI call'
}

test_unfinished_calls_wait_to_the_end_for_the_rank_that_hangs() {
    make_trace t.slog2 <<'TRACE'
category state "MPI_Recv (unfinished)" ff0000 "peer=%d, tag=%d"
state 0 0 10 "MPI_Recv (unfinished)" 1 7
state 1 0 10 "MPI_Recv (unfinished)" 2 7
state 2 0 1 MPI_Comm_rank
state 2 1 10 "solve (unfinished)"
state 3 6 10 "MPI_Wait (unfinished)"
TRACE
    assert_equal "$(waits)" '0,1,0,10|1,2,0,10|3,,6,4'
    assert_equal "$(rows waits causes 1,2)" '2,20|,4|1,0'
    assert_equal "$(rows path ranks 1,2)" '2,10'
}

test_a_collective_that_hangs_waits_for_the_absent_rank() {
    make_trace t.slog2 <<'TRACE'
state 0 2 10 "MPI_Barrier (unfinished)"
state 1 0 1 MPI_Comm_rank
state 2 4 10 "MPI_Barrier (unfinished)"
TRACE
    assert_equal "$(waits)" '0,1,2,8|2,1,4,6'
    assert_lacks "$(words waits)" 'Skipped'
}

test_a_trace_without_mpi_says_so() {
    printf 'state 0 0 1 work\nstate 1 0 2 work\narrow 0 1 0.5 1.5 message\n' | make_trace t.slog2
    assert_contains "$(words waits)" 'The trace has no MPI calls'
    assert_contains "$(words path)" 'The trace has no MPI calls'
}

test_costs_add_up_on_every_corpus_file() {
    need_corpus
    need_command jq
    local name file
    for name in $(corpus_traces); do
        [[ $name != *header-only* ]] || continue
        file=$(corpus_file "$name")
        tviewer "$file" --report waits --format json
        tviewer "$file" --report path --format json
    done >reports.json
    assert_equal "$(jq -s 'def sum(f): [f] | add // 0;
        length > 40 and all(.tables | if .kinds then sum(.kinds[].time_s) - sum(.causes[].cost_s)
        else sum(.ranks[].time_s) - sum(.categories[].time_s) end | fabs < 1e-6)' reports.json)" true
}

test_too_many_waits_without_a_temporary_folder_fail_a_report_and_a_picture() {
    seq 70000 | sed 's/.*/state 0 &.5 &.6 MPI_Barrier\nstate 1 &.1 &.6 MPI_Barrier/' |
        make_trace t.slog2
    local without=(env TMPDIR=missing tviewer t.slog2)
    assert_fails 'set TMPDIR' "${without[@]}" --report waits
    assert_fails 'set TMPDIR' "${without[@]}" --svg t.svg -c 'coloring waiting'
    [[ ! -e t.svg ]] || fail "a picture without its waits was kept"
}

run_tests "$@"
