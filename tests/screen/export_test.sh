#!/usr/bin/env bash
. "$(dirname "$0")/../support/lib.sh"
. "$(dirname "$0")/tmux.sh"
. "$(dirname "$0")/../cli/export_support.sh"

export_as() {
    press e C-u
    type_line "$1"
}

test_e_proposes_a_free_name_for_the_timeline() {
    need_command xmllint
    touch halo16.svg
    start_viewer 100 30 "$DEMO_TRACE" --ranks 2-4
    press e
    await 'halo16-2\.svg'
    press Enter
    await 'Wrote halo16-2\.svg'
    assert_contains "$(xmllint --xpath 'string(/*)' halo16-2.svg)" '3 of 16 ranks'
    export_as 'the screen.TXT'
    await 'Wrote the screen'
    assert_equal "$(head -n 28 'the screen.TXT' | sed 's/ *$//')" "$(screen | head -n 28)"
    export_as run.json
    await 'Wrote run\.json'
    assert_same_file run.json <(tviewer "$DEMO_TRACE" --ranks 2-4 --chrome -)
    export_as run.png
    await 'end the name in \.svg'
}

test_e_exports_the_panel_that_has_the_focus() {
    start_viewer 100 30 "$DEMO_TRACE"
    press 3 e
    await 'halo16-stats\.csv'
    press Enter
    await 'Wrote halo16-stats'
    assert_same_file halo16-stats.csv <(tviewer "$DEMO_TRACE" --report stats --format csv)
    press 2
    export_as legend.csv
    await 'Wrote legend'
    assert_same_file legend.csv halo16-stats.csv
    press 6
    export_as waits.json
    await 'Wrote waits'
    assert_same_file waits.json <(tviewer "$DEMO_TRACE" --report waits --format json)
    press 8
    export_as groups.dot
    await 'Wrote groups'
    assert_contains "$(<groups.dot)" 'subgraph cluster_1'
}

test_a_file_is_replaced_only_on_request_and_the_trace_never() {
    echo older >out.svg
    cp "$DEMO_TRACE" trace.json
    start_viewer 100 30 trace.json
    type_line ':export out.svg'
    await 'out\.svg exists; put ! after'
    assert_equal "$(<out.svg)" older
    type_line ':export out.svg!'
    await 'Wrote out\.svg'
    assert_contains "$(<out.svg)" '</svg>'
    type_line ':export trace.json!'
    await 'is a trace'
    assert_same_file trace.json "$DEMO_TRACE"
}

test_esc_stops_an_export_and_leaves_no_file() {
    mkdir out
    start_viewer 100 30 "$DEMO_TRACE"
    # Keys that come together are all taken before any work is done.
    ui send-keys -l $':export out/run.json\r\x1b'
    await 'Stopped; out/run\.json was not written'
    assert_equal "$(ls -A out)" ''
}

has_clipboard() {
    ui show-buffer >copied 2>/dev/null
}

test_y_copies_a_command_line_that_gives_the_same_picture() {
    local trace=$'it\'s $(touch x)\e.slog2'
    make_odd_names "$trace"
    start_viewer 100 30 "$trace" --ranks 1 --time 1.1..9.3s --hide '*script*' --hide '*red*' \
        --hide 'back*' --hide 'it*' --hide 'bad*' -c 'color =1+1 #123456' -c 'set messages none'
    ui set-option -g set-clipboard on
    press w
    await 'exact'
    press y
    await 'Copied: tviewer'
    eventually 'reached the clipboard' has_clipboard
    assert_harmless copied
    export_as seen.svg
    await 'Wrote seen'
    bash -c "$(<copied) --size 100x30 --svg again.svg"
    assert_same_file again.svg seen.svg
    [[ ! -e x ]] || fail 'a name was run'
    press q
    await status=0
    assert_contains "$(ui capture-pane -pJ)" "$(<copied)"
}

test_quitting_waits_for_an_export() {
    start_viewer 100 30 "$DEMO_TRACE"
    press : e x p o r t Space q . s v g Enter q
    await 'status=0'
    assert_equal "$(tail -n 1 q.svg)" '</svg>'
}

run_tests "$@"
