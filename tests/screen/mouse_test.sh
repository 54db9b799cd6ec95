#!/usr/bin/env bash
# The mouse. At 80x24 the ping trace has 66 columns from x=7, and its rows are at y=4 and y=10.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

start_ping() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
}

test_a_click_selects_and_a_double_click_fits() {
    start_ping
    click 20 10
    await 'MPI_Recv  rank 1 '
    ui send-keys -l $'\e[<0;16;5M\e[<0;16;5m\e[<0;16;5M\e[<0;16;5m'
    await 'solve  rank 0 '
    await ' 0.0 to 4.8 s '
}

test_a_drag_zooms_and_the_ruler_and_minimap_pan() {
    start_ping
    drag 7 39 4
    await ' 0.0 to 5.0 s '
    drag 60 27 2
    await ' 2.5 to 7.5 s '
    click 72 1
    await ' 5.0 to 10.0 s '
    press u u u
    await ' all 10.0 s '
}

test_the_right_button_gives_detail_and_marks_a_range() {
    start_ping
    drag 40 72 4 2
    await 'range  5.00 to 10.00 s  5.00 s'
    press Escape
    await_gone range
    click 15 4 2
    await '^ +iteration 7'
}

test_the_wheel_zooms_at_the_pointer() {
    start_ping
    report 64 7 4 M
    report 64 7 4 M
    await ' 0.0 to 5.0 s '
    report 65 7 4 M
    report 65 7 4 M
    await ' all 10.0 s '
}

test_the_wheel_scrolls_over_labels() {
    start_viewer 80 24 "$DEMO_TRACE"
    press W
    await 'ranks 4-11 of 16'
    report 65 2 5 M
    await 'ranks 5-12 of 16'
}

test_hints_tabs_and_headings_take_clicks() {
    start_ping
    click_on summary
    await 'Parallel efficiency'
    click_on '2  3 Stats'
    click_on calls
    await 'calls↓'
    click_on '9  0'
    await NumOfChildrenPerNode
    click_on 'Esc close'
    click_on quit
    await 'status=0'
}

test_a_click_may_find_its_heading_gone() {
    start_ping
    local key y
    for key in q 9; do
        press 2
        await 'self↓'
        y=$(screen | grep -n 'self↓' | cut -d: -f1)
        ui send-keys -l "$key"$'\e[<0;6;'"${y}M"$'\e[<0;6;'"${y}m"
        await_gone 'self↓'
    done
    await NumOfChildrenPerNode
}

test_both_kinds_of_report_work_under_tmuxs_own_terminal_type() {
    ping_trace ping.slog2
    start_shell 80 24
    type_line 'TERM=screen tviewer ping.slog2'
    await 'exact'
    click 20 10
    await 'MPI_Recv  rank 1 '
    ui send-keys -l $'\e[M 0%\e[M#0%'
    await 'solve  rank 0 '
}

run_tests "$@"
