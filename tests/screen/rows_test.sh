#!/usr/bin/env bash
# Arranging rows: tags, removal, moves, pins, orders and clusters as folds.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/screen/tmux.sh"

# start_ranks COUNT: the later a rank, the less it waits, if only by a little. Each sends to those
# two and four further on, so even and odd ranks make two groups.
start_ranks() {
    awk -v n="$1" 'BEGIN { for (r = 0; r < n; r++) {
        print "state", r, 0, 100, "work\nstate", r, 50, 60 - 8 * r / n, "MPI_Wait"
        for (step = 2; step <= 4; step += 2) print "arrow", r, (r + step) % n, 1, 2, "message" } }' |
        make_trace ranks.slog2
    start_viewer 80 24 ranks.slog2
}

# The labels of the rows that end in a busy figure, from the top.
labels() {
    screen | sed -En 's/^(▶|↑|↓| ) *((\^ )?[0-9C][-0-9+×]*\*?).* [0-9]+% ?$/\2/p' | paste -sd' '
}

has_labels() {
    [[ $(labels) =~ ^$1$ ]]
}

await_labels() {
    eventually "had the rows /$1/" has_labels "$1"
}

command_line() {
    press :
    type_line "$1"
}

test_rows_are_tagged_removed_and_restored() {
    start_ranks 6
    press g Space j j Space
    await_labels '0\* 1 2\* 3 4 5'
    press r
    await_labels '1 3 4 5'
    await 'Removed ranks 0,2'
    press G r
    await_labels '1 3 4'
    press u
    await_labels '1 3 4 5'
    press R
    await_labels '0 1 2 3 4 5'
    press r r r r r r
    await 'One row has to stay'
}

test_rows_move_by_key_and_by_mouse() {
    start_ranks 16
    press g J J
    await_labels '1 2 0 3 .*'
    press Space j j Space K
    await_labels '1 0\* 2 4\* 3 5 .*'
    press u u u u u
    await_labels '0 1 2 3 4 5 .*'
    report 0 3 4 M
    report 32 3 5 M
    report 32 3 7 M
    report 0 3 7 m
    await_labels '0 2 3 4 1 5 .*'
    press u
    await_labels '0 1 2 3 4 5 .*'
}

test_a_pinned_row_stays_on_top_and_unfolded() {
    start_ranks 256
    command_line 'rank 100'
    press p F
    await_labels '\^ 100 0-15 .* 80-95 96\+15 113-128 .* 241-255'
    command_line 'rows 5'
    press G
    await_labels '\^ 100 252 253 254 255'
    press k k k k
    await_labels '\^ 100 251 252 253 254'
    press g
    await_labels '\^ 100 0 1 2 3'
    press k p
    await 'Unpinned rank 100'
    await_labels '96 97 98 99 100'
}

test_a_pinned_row_stays_above_rows_that_a_panel_scrolls() {
    start_ranks 16
    press g j j p 2 Tab G
    await_labels '\^ 2 [0-9 ]*14 15'
    assert_lacks " $(labels) " ' 0 '
    press g
    await_labels '\^ 2 0 1 3 .*'
    press k
    await '▶ *\^ 2'
}

test_a_fold_is_tagged_whole_and_is_too_large_to_pin() {
    start_ranks 256
    press g j Space
    await_labels '0-15 16-31\* 32-47 .*'
    press p
    await 'room to pin 8 of the ranks, not 16'
    press r
    await_labels '0-15 32-47 .*'
}

test_orders_keep_fold_labels_true() {
    start_ranks 64
    press o
    await 'ordered by busy, most first'
    await_labels '63-60 59-56 .* 3-0'
    press O
    await_labels '0-3 4-7 .* 60-63'
    command_line 'order Cluster'
    await 'ordered by cluster'
    await_labels '0\+3 8\+3 .*'
    press g
    await '4 ranks 0,2,4,6'
    press u u u u
    await_labels '0-3 4-7 .* 60-63'
}

test_order_by_waiting_finds_who_waits() {
    make_trace wait.slog2 <<EOF
state 0 5 6 MPI_Send
state 0 7 8 MPI_Send
state 1 4 6 MPI_Recv
state 2 0 8 MPI_Recv
arrow 0 1 5 6 message
arrow 0 2 7 8 message
EOF
    start_viewer 80 24 wait.slog2
    press o o
    await 'ordered by waiting, longest first'
    await_labels '2 1 0'
}

test_clusters_become_the_folds() {
    start_ranks 12
    press 8 t
    await '0,2,4,6,8,10'
    press Enter
    await_labels 'C1×6 C2×6'
    press q G Enter
    await_labels '1 3 5 7 9 11'
    press F
    await_labels 'C1×6 C2×6'
    command_line 'rank 4'
    await_labels '0 2 4 6 8 10'
    press R
    await_labels '0 1 2 3 .*'
}

test_commands_choose_ranks_and_refuse_nonsense() {
    start_ranks 16
    command_line 'ranks 2-4, 9'
    await_labels '2 3 4 9'
    command_line 'ranks 8-10'
    await_labels '8 9 10'
    command_line 'rank 99'
    await 'there is no rank 99; they go from 0 to 15'
    command_line 'rows none'
    await 'give how many ranks'
    command_line 'order size'
    await 'give rank, busy, waiting or cluster'
    await_labels '8 9 10'
}

run_tests "$@"
