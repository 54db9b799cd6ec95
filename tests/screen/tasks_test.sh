#!/usr/bin/env bash
# The questions that people bring to a trace, each answered with the fewest keys.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

test_the_slow_rank_takes_no_key() {
    slow_rank_trace run.slog2 256 201 20
    start_viewer 80 24 run.slog2
    await 'Rank 201 is busy ~?3\.0× the median rank'
    await '! 201 .* 90%'
}

# Each step of 1 ms has 0.7 ms of MPI_Barrier on three ranks, and 0.1 ms on the fourth.
test_time_in_an_interval_takes_a_typed_range_and_3() {
    slow_rank_trace run.slog2 4 2 100
    start_viewer 80 24 run.slog2
    type_line ':20ms..40ms'
    press 3
    await 'MPI_Barrier +80 +44\.0 ms +44\.0 ms +55\.0%'
}

test_time_in_an_interval_takes_a_drag_and_3() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
    drag 24 28 4
    press 3
    await 'scope: the view'
    await 'MPI_Recv +0 +[0-9]+ ms +[0-9]+ ms +50\.0%'
}

test_a_message_is_followed_with_brackets() {
    ping_trace ping.slog2
    start_viewer 100 24 ping.slog2
    click_on Send
    await 'MPI_Send  rank 0 '
    press ']'
    await 'MPI_Recv  rank 1 '
    press '['
    await 'MPI_Send  rank 0 '
}

test_the_longest_call_takes_L() {
    {
        seq 0 2999 | awk '{ print "state", $1 % 3, $1, $1 + ($1 == 1777 ? 2.5 : 0.5), "MPI_Wait" }'
        echo 'leaf 2048'
    } | make_trace run.slog2
    start_viewer 100 24 run.slog2
    press L
    await 'MPI_Wait.*(rank 1|2\.50 s)'
    press Enter
    await 'MPI_Wait  rank 1  1777\.0+ to 1779\.50* s  2\.50 s'
}

test_a_flood_of_polls_is_hidden_with_x() {
    {
        echo 'state 0 0 1 solve'
        seq 0 19999 | awk '{ printf "state 0 %.6f %.6f MPI_Test\n", $1 / 2e4, ($1 + 0.9) / 2e4 }'
    } | make_trace run.slog2
    start_viewer 80 24 run.slog2
    await 'MPI_Test ~?90%'
    press l x
    await 'MPI_Test is hidden'
    await_gone 'MPI_Test ~?90%'
    await ' solve '
}

test_why_a_call_waits_takes_b() {
    ping_trace ping.slog2
    start_viewer 120 24 ping.slog2
    press G '^' . b
    await '[Ww]aited 3\.00 s for rank 0.s MPI_Send.*solve'
}

test_who_is_at_fault_takes_6() {
    slow_rank_trace run.slog2 8 5 50
    start_viewer 80 24 run.slog2
    press 6
    await 'Rank 5 causes 100% of it'
}

test_which_tasks_belong_together_takes_8() {
    awk 'BEGIN {
        for (from = 0; from < 8; from++) {
            print "state", from, 0, 100, "work"
            for (to = from % 2; to < 8; to += 2)
                if (to != from)
                    print "arrow", from, to, 10 * from + to, 10 * from + to + 0.5, "message"
        }
        print "arrow 0 1 90 91 message"
    }' | make_trace run.slog2
    start_viewer 100 30 run.slog2
    press 8
    await '2 by dependency'
    press t
    await ' 0,2,4,6 '
    await ' 1,3,5,7 '
}

test_where_each_rank_stopped_takes_1() {
    make_trace hung.slog2 <<'TRACE'
category state "MPI_Recv (unfinished)" ff0000 "peer=%d, tag=%d"
state 0 0 1 solve
state 0 1 9 "MPI_Recv (unfinished)" 1 7
state 1 0 2 solve
state 1 2 9 "MPI_Recv (unfinished)" 0 7
state 2 0 3 MPI_Finalize
state 3 0 3 MPI_Finalize
TRACE
    start_viewer 80 24 hung.slog2
    press 1
    await '^ 0 .*MPI_Recv.*waiting for rank 1'
    await '^ 1 .*MPI_Recv.*waiting for rank 0'
    press z
    await '^ 2-3 .*MPI_Finalize'
}

test_a_header_field_is_explained_by_9() {
    start_viewer 120 40 "$DEMO_TRACE"
    press 9
    await 'NumOfChildrenPerNode +2 +[A-Z][a-z]+ [a-z]+ '
}

run_tests "$@"
