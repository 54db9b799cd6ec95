#!/usr/bin/env bash
# How many bytes the viewer sends for a move of the cursor, at 120x40 in 256 colours.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/link.sh"
. "$ROOT/tests/bench/sweep.sh"

# assert_small_moves 'KEY...' ARGUMENT...: each move, and nothing is sent after the last.
assert_small_moves() {
    local moves
    read -ra moves <<<"${1//$'\n'/ }"
    slow_link --brisk "${moves[@]}" '' q -- tviewer "${@:2}" >counts
    assert_small_moves_in "1-${#moves[@]}"
    assert_counts $((${#moves[@]} + 1)) '(bytes == 0)'
}

test_every_cursor_move_on_a_dense_view_is_under_300_bytes() {
    halo_trace 32 200
    assert_small_moves "$(sweep 3 3 5)" halo-32.slog2
}

test_so_is_every_move_on_folded_rows() {
    halo_trace 128 50
    assert_small_moves "$(sweep 3 3 5)" halo-128.slog2
}

# These columns have the dearest moves of the view: between calls with messages, past a ruler tick.
test_so_is_every_move_on_a_sparse_view() {
    halo_trace 16 50
    assert_small_moves "$(sweep 16 32 4)" halo-16.slog2 --time 5ms..7ms
}

# lit COMMAND...: what shows of the messages of a call that the cursor has moved onto.
lit() {
    local command commands=() frame
    for command; do commands+=(-c "$command"); done
    frame=$(TERM=xterm-256color tviewer halo-16.slog2 --size 120x40 --time 5ms..7ms --color=always \
        -c down -c down -c down "${commands[@]}")
    [[ $frame != *';7;38;5;221m•'* ]] || echo 'the far end'
    [[ $frame != *';1;38;5;226m'* ]] || echo 'the line'
}

test_a_move_lights_the_far_end_of_a_message_and_asking_lights_the_line() {
    halo_trace 16 50
    assert_equal "$(lit)" 'the far end'
    assert_equal "$(lit next-message)" 'the line'
    assert_equal "$(lit next-message right)" 'the line'
    assert_equal "$(lit next-message up down)" 'the far end'
    assert_equal "$(lit 'set messages selected')" 'the line'
    assert_equal "$(lit to-send to-receive)" 'the line'
    assert_equal "$(lit detail detail)" 'the line'
}

run_tests "$@"
