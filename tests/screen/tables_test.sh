#!/usr/bin/env bash
# The panels that show an analysis: moving, sorting, pages, scope, and going to a line's place.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

# comes_before FIRST SECOND: regular expressions for two lines of the screen.
comes_before() {
    screen | awk -v first="$1" -v second="$2" '$0 ~ first { seen = 1 } $0 ~ second { exit !seen } END { exit !seen }'
}

test_enter_goes_to_the_place_and_keeps_the_table() {
    start_viewer 120 36 "$DEMO_TRACE"
    press 6
    await 'late sender +MPI_Waitall'
    local headline
    headline=$(screen | grep -o '[0-9]*% of all rank time is waiting ([^)]*)')
    press l Enter
    await 'compute  rank 8 '
    await_gone ' ranks  all '
    assert_contains "$(screen)" "$headline"
    press i
    await 'scope: the view'
    press u
    await ' ranks  all '
}

test_columns_sort_by_key_and_by_click() {
    ping_trace ping.slog2
    start_viewer 100 30 ping.slog2
    press 3
    await 'self↓'
    eventually 'sorted by self time' comes_before 'MPI_Recv +2 ' 'MPI_Send +2 '
    press O
    await 'self↑'
    eventually 'reversed' comes_before 'MPI_Send +2 ' 'MPI_Recv +2 '
    click_on mean
    await 'mean↓'
    eventually 'sorted by the mean' comes_before 'main +1 ' 'MPI_Recv +2 '
    press o
    await 'max↓'
}

test_stats_has_pages_by_rank_by_stack_and_by_time() {
    ping_trace ping.slog2
    start_viewer 100 30 ping.slog2
    press 3 t
    await 'rank 0 .*MPI_Recv 5\.00 s .*solve 4\.00 s'
    press j
    await 'rank 1 .*MPI_Recv 5\.00 s .*main 4\.00 s'
    await '6\.00 s in MPI'
    press t
    await 'call tree'
    await '^ {4}main +1 '
    await '^ {5}MPI_Recv +1 '
    press t
    await 'over time'
    await 'solve 50\.0%'
}

test_the_histogram_is_of_the_line_that_it_is_opened_from() {
    ping_trace ping.slog2
    start_viewer 100 30 ping.slog2
    press 3
    await 'MPI_Send +2 '
    click_on 'MPI_Send  '
    press 4
    await 'MPI_Send: 2 calls'
}

test_the_matrix_reads_out_its_cells_and_leads_to_a_message() {
    ping_trace ping.slog2
    start_viewer 100 30 ping.slog2
    press 5 t
    await 'from 1 to 0: 65\.5 kB'
    press k l
    await 'from 0 to 1: 512 B'
    press Enter
    await 'MPI_Send  rank 0 '
}

test_tagged_rows_are_the_scope() {
    ping_trace ping.slog2
    start_viewer 100 30 ping.slog2
    press g Space 3
    await 'scope: the tagged rows'
    await 'MPI_Recv +1 +5\.00 s'
    press i
    await 'MPI_Recv +2 +10\.0 s'
}

test_matches_lists_hits_and_bookmarks() {
    ping_trace ping.slog2
    start_viewer 120 30 ping.slog2
    press 0
    await 'Nothing has been searched for'
    press 0 l m
    type_line '/send'
    press 0
    await 'MPI_Send +1 +8\.0+ s'
    await 'bookmark +rank'
}

test_escape_stops_an_analysis_and_its_key_goes_on() {
    make_halo_clog2 64 3000 run.clog2 >/dev/null
    clog2TOslog2 -q run.clog2
    start_viewer 100 30 run.slog2
    ui send-keys 6 Escape
    await 'Stopped at [0-9]+%'
    press 6
    await 'causes [0-9]+% of it'
}

# every_panel_works FILE: shows each page, and goes to a place from it.
every_panel_works() {
    local key
    type_line "clear; tviewer $(printf %q "$1"); echo status=\$?"
    await '(exact|preview|damaged) *$'
    for key in 1 3 4 5 6 7 8 0; do
        press F $key
        await " $key [A-Z][a-z]+"
        await_gone 'Reading: '
        ui send-keys Enter t j Enter t l Enter t Enter q
    done
    type_line :quit
    await 'status=0$'
}

test_every_panel_works_in_a_small_ascii_window() {
    ping_trace ping.slog2
    start_shell 40 10
    type_line 'export LC_ALL=C NO_COLOR=1'
    every_panel_works ping.slog2
}

run_tests "$@"
