#!/usr/bin/env bash
# The keys that change how states are drawn, and the legend's tags.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

TITLE='^ [a-z0-9]+.slog2 .*'

test_modes_and_colourings_go_round_and_are_undone() {
    start_viewer 100 30 "$DEMO_TRACE"
    local word
    for word in dominant outer rare; do
        press c
        await "$TITLE $word "
    done
    press c C
    await "$TITLE ms  by class "
    await 'point-to-point 4[0-9]%'
    press C
    await 'waiting 6[0-9]%'
    press C
    await '100 µs\+'
    press u u u u
    await "$TITLE ms  rare  [0-9]"
}

test_the_path_stays_while_zooming() {
    start_viewer 120 40 "$DEMO_TRACE"
    press P
    await '▔{20}'
    press w w w
    await "$TITLE to .* critical path  [0-9]"
    await '▔{20}'
    press P
    await_gone '▔|critical path'
}

test_the_path_is_drawn_while_its_panel_is_open() {
    start_viewer 120 40 "$DEMO_TRACE"
    press 7
    await '^ +8 .*━{10}'
    press q
    await_gone '━{10}|▔'
}

test_the_filter_is_asked_for_and_cleared() {
    ping_trace ping.slog2
    start_viewer 100 24 ping.slog2
    press '&'
    type_line 'recv'
    await "$TITLE only recv "
    await_gone 'solve'
    press X
    await 'solve 4.00 s'
    press u
    await "$TITLE only recv "
}

test_tagged_categories_are_hidden_or_shown_alone() {
    ping_trace ping.slog2
    start_viewer 100 30 ping.slog2
    press 2
    await 'MPI_Recv +state'
    press Space Space
    await '\*MPI_Recv'
    press x
    await "$TITLE 2 hidden"
    await 'MPI_Recv +hidden'
    press u '!'
    await 'MPI_Send +hidden'
    await 'MPI_Recv +state'
}

test_the_legend_and_the_selection_supply_the_name() {
    ping_trace ping.slog2
    start_viewer 100 30 ping.slog2
    press 2
    await 'MPI_Recv +state'
    type_line ':rename long wait'
    await 'long wait +state'
    await 'long wait 5.00 s'
    press u
    await 'MPI_Recv +state'
    press q Home
    type_line ':color #ff00ff'
    eventually 'took the colour' eval 'ui capture-pane -p -e | grep -aq "48;5;201"'
}

test_the_legend_sorts_by_shape() {
    ping_trace ping.slog2
    start_viewer 100 30 ping.slog2
    press 2
    click_on shape
    await 'shape↑'
    press O
    await 'shape↓'
    assert_matches "$(screen | grep -A1 'shape↓' | tail -n 1)" 'checkpoint +event'
}

run_tests "$@"
