#!/usr/bin/env bash
# Finding by key, bookmarks, and going to a time.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

view_ping() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
}

test_find_goes_round_the_matches() {
    view_ping
    press n
    await 'Nothing to find yet'
    type_line '/SEND'
    await '^ *MPI_Send  rank 0'
    press n
    await '^ *MPI_Send  rank 1'
    press n
    await 'wrapped to the first'
    press N
    await 'wrapped to the last'
    press N
    await '^ *MPI_Send  rank 0'
    type_line /
    await '^ *MPI_Send  rank 1'
    press u
    await '^ *MPI_Send  rank 0'
}

test_terms_that_find_nothing_say_why() {
    view_ping
    type_line '/dur>long'
    await 'dur>long: give a time'
    type_line '/bcast'
    await 'No category has such a name'
    type_line ':find send dur>1min'
    await 'No match for send dur>1min'
}

test_only_tagged_rows_are_searched() {
    view_ping
    press G Space
    type_line '/solve'
    await 'No match for solve in the tagged rows'
}

test_a_message_selects_its_call_and_is_current() {
    make_trace fan.slog2 <<'TRACE'
category arrow message ffffff "msg_tag=%d, msg_size=%d"
state 0 0 4 MPI_Sendrecv
state 1 0 5 MPI_Recv
state 2 0 5 MPI_Recv
state 2 6 7 MPI_Send
arrow 0 1 1 3 message 11 8
arrow 0 2 1 3 message 12 8
arrow 2 1 6.5 4.5 message 13 8
TRACE
    start_viewer 160 24 fan.slog2
    type_line '/from=0'
    await 'MPI_Sendrecv  rank 0.*tag 11'
    press n
    await 'MPI_Sendrecv  rank 0.*tag 12'
    type_line '/tag=13'
    await 'MPI_Send  rank 2.*tag 13'
    press Home
    type_line '/tag=11 rank=1'
    await 'MPI_Recv  rank 1.*tag 11'
}

test_star_finds_the_selected_or_the_tagged_categories() {
    view_ping
    press '*'
    await 'Select a state first'
    type_line '/recv'
    await '^ *MPI_Recv  rank 1'
    type_line ':find'
    press '*'
    await '^ *MPI_Recv  rank 0'
    press 2
    await 'checkpoint +event'
    press G Space 2 '*'
    await 'checkpoint  rank 1'
    press '*'
    await 'wrapped to the first'
}

test_longest_goes_down_the_calls() {
    view_ping
    press L
    await 'Longest MPI call: MPI_Recv, 5.00 s on rank 1'
    press L L
    await '3rd longest MPI call: MPI_Send, 1.00 s on rank 0'
    press L L
    await 'There is no shorter MPI call'
    press g Home L
    await 'Longest solve: 4.00 s on rank 0'
}

test_without_mpi_the_longest_is_any_state() {
    printf 'state 0 0 1 read\nstate 1 0 3 write\n' | make_trace plain.slog2
    start_viewer 80 24 plain.slog2
    press L
    await 'Longest state: write, 3.00 s'
}

test_a_long_search_shows_progress_and_stops() {
    awk 'BEGIN {
        print "category state step 00ff00 %s"
        for (i = 0; i < 30000; i++) printf "state 0 %d %d step %0400d\n", i, i + 1, i
    }' | make_trace wordy.slog2
    start_viewer 80 24 wordy.slog2
    type_line "/$(printf 'text!=0?é%d ' {1..15}) text=absent"
    await 'Searching… [0-9]+%'
    press Escape
    await 'Search stopped'
    type_line '/text=029999'
    await '^ *step  line 0  29999'
    press u
    await ' all '
}

test_matches_are_ticked_on_the_minimap() {
    ping_trace ping.slog2
    start_shell 80 24
    type_line 'NO_COLOR=1 tviewer ping.slog2'
    await 'exact *$'
    type_line '/send'
    await '^ *MPI [^|]*\|[^|]*\|[^|]*$'
    type_line ':find'
    await_gone '^ *MPI .*\|'
}

test_bookmarks_are_set_visited_and_cleared() {
    view_ping
    press "'"
    await 'There are no bookmarks'
    type_line ':8.5s'
    press m G
    type_line ':2s'
    press m
    await '^ *MPI .*◆.*◆'
    await '^ *s .*◆.*◆'
    press "'"
    await 'Bookmark 2 of 2, at 8.50 s'
    press "'"
    await 'Bookmark 1 of 2, at 2.00 s'
    press m
    await_gone '^ *MPI .*◆.*◆'
    press u
    await '^ *MPI .*◆.*◆'
}

test_a_time_moves_the_cursor_and_a_range_the_view() {
    view_ping
    press g
    type_line ':4500 ms'
    await '^ *MPI_Send  rank 0'
    type_line ':1..3s'
    await ' 1.00? to 3.00? s '
    type_line ':7'
    await ' 6.00? to 8.00? s '
    type_line ':11s'
    await '11s is outside the trace'
    type_line ':3s..1s'
    await 'the end must be after the start'
    type_line ':3 weeks'
    await 'give a time or a range'
}

run_tests "$@"
