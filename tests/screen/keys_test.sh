#!/usr/bin/env bash
# Moving, zooming and selecting by key.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

test_the_first_screen_is_the_printed_frame() {
    start_shell 80 24
    type_line "NO_COLOR=1 tviewer '$DEMO_TRACE'"
    await 'Rank 8 is busy'
    await 'exact$'
    assert_equal "$(screen)" "$(tviewer "$DEMO_TRACE" --size 80x24)"
}

test_zoom_pan_and_undo() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
    press w
    await ' 2.5 to 7.5 s '
    press D
    await ' 5.0 to 10.0 s '
    press + Home
    await ' 0.0 to 2.5 s '
    press d
    await ' 0.6 to 3.1 s '
    press u u u
    await ' 5.0 to 10.0 s '
    press U
    await ' 6.2 to 8.8 s '
    press s s
    await ' all 10.0 s '
    press a
    await 'The whole run is in view'
}

test_the_cursor_selects_and_steps_through_states() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
    press Home
    await 'solve  rank 0  0.000 to 4.000 s  4.00 s  iteration 7'
    press .
    await 'MPI_Send  rank 0  4.000 to 5.000 s'
    press j
    await 'MPI_Recv  rank 1  1.00 to 6.00 s'
    press '{'
    await 'main  rank 1 '
    press '}' .
    await 'checkpoint  rank 1  at 7.0'
    press . .
    await 'There is no later state on this row'
    press f
    await ' 7.90 to 9.10 s '
    press F Escape
    await_gone ▶
}

test_messages_lead_to_the_other_rank_and_back() {
    ping_trace ping.slog2
    start_viewer 100 24 ping.slog2
    press End Enter
    await '▶ from rank 1  tag 4  65.5 kB  sent 8.50 s  received 1.40 s later'
    press '['
    await 'MPI_Send  rank 1  8.000 to 9.000 s'
    await 'self 1.00 s  inside main'
    press ']'
    await 'MPI_Recv  rank 0  5.00 to 10.00 s'
    press j '{' Left Left Home
    await 'main  rank 1 '
    await '▶ from rank 0'
    press ';'
    await '▶ to rank 0'
}

test_a_peer_off_the_screen_is_named_and_can_be_reached() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2 --ranks 0
    press End
    await '↓1'
    press '['
    await 'MPI_Send  rank 1 '
    await '  2 ranks  '
}

test_a_range_is_measured_and_fitted() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
    press Home . V
    await 'range  4.00 to 5.00 s  1.00 s'
    press f
    await ' 4.00 to 5.00 s  15.2 ms/cell'
    press F v l l l v
    await 'range  .*  4[0-9][0-9] ms'
    press Escape
    await_gone range
}

test_hiding_and_showing() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
    press End x
    await 'MPI_Recv hidden'
    await_gone 'Recv 5'
    press X Home '!'
    await 'Only solve is shown'
    await_gone Send
    press u
    await 'Send'
}

test_folds_open_around_the_slow_rank() {
    slow_rank_trace run.slog2 256 77 4
    start_viewer 80 24 run.slog2
    await '256 ranks, 16 a row'
    press W W W W
    await 'ranks 69-84 of 256'
    await '^ +77 .* 90%$'
    press G
    await '^▶ +255 '
    press g PageDown
    await 'ranks 1-16 of 256'
    press F g j j Enter
    await 'ranks 32-49 of 256'
    press S S S S
    await '256 ranks, 16 a row'
}

test_a_row_opens_by_communicator_and_by_depth() {
    make_trace nest.slog2 <<'TRACE'
map "Process View" world_rank
line 0 0
line 5 0
map "Communicator View" commID comm_rank
line 0 0 0
line 5 4 0
state 0 0 9 outer
state 0 1 8 inner
state 5 3 6 MPI_Bcast
TRACE
    start_viewer 80 24 nest.slog2
    press z
    await '└c4 .*Bcast'
    press z
    await '└d1 .*outer 9.00 s'
    await '└d2 .*inner 7.00 s'
    await '└d3 .*Bcast 3.00 s'
    press j
    await 'outer  rank 0 '
    press z T
    await 'Communicator View: rows are commID.comm_rank'
    await ' 4.0 .*Bcast'
}

test_a_preview_is_listed_and_zoomed_into_but_never_selected() {
    slow_rank_trace run.slog2 4 2 20000 4096
    start_viewer 80 24 run.slog2
    await 'preview *$'
    press l
    await 'rank 2  .* s  compute ~90%  MPI_Barrier ~10%'
    press Enter
    await 'compute +~?(303|304) started +27[23] ms +(89.9|90.[01])%'
    press f
    await 'exact *$'
    press .
    await '(compute|MPI_Barrier)  rank 2 .* (900|100) µs'
}

test_a_selection_that_is_panned_away_is_dropped() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
    press Home w w
    await 'solve  rank 0 '
    press D D D
    await 'MPI_Recv  rank 0 '
}

test_a_key_that_terminfo_lacks_does_nothing() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
    press Home
    ui send-keys -l $'\e[2;9;9z\e[99;9D'
    press .
    await 'MPI_Send  rank 0 '
    assert_lacks "$(screen)" Legend
}

test_message_modes() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
    await '▲'
    press M
    await 'selected messages'
    await_gone '▲'
    press M
    await 'all messages'
    await '▲'
}

run_tests "$@"
