#!/usr/bin/env bash
# The prompt on a terminal: editing, completion, history, settings, and searching the help.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/screen/tmux.sh"

write() {
    ui send-keys -l -- "$1"
}

test_a_line_is_edited_by_characters() {
    start_viewer 80 24 "$DEMO_TRACE"
    write $':one två 語e\xcc\x81 three'
    await '^:one två 語.+ three *$'
    press C-w BSpace BSpace Left Left BSpace
    await '^:one tv 語 *$'
    press Home DC X End '!'
    await '^:Xne tv 語! *$'
    press Left C-u
    await '^:! *$'
    press Escape
    await 'q quit'
    write ":$(printf 'long%.0s' {1..40})-end"
    await '^:….*long-end *$'
    press C-c
    await 'q quit'
}

test_a_command_runs_and_is_undone() {
    start_viewer 80 24 "$DEMO_TRACE"
    write ':ranks'
    await ':ranks LIST  Show only'
    type_line ' 2-3'
    await_gone '^ +15 '
    press u
    await '^ +15 '
    type_line ':zom-in'
    await 'did you mean zoom-in\?'
    type_line ':q'
    await 'status=0'
}

test_tab_completes_commands_and_their_words() {
    start_viewer 80 24 "$DEMO_TRACE"
    write ':se' && press Tab
    await '^:set *$'
    write 'li' && press Tab
    await '^ light  lines'
    press Tab Tab Space b o Tab
    await '^:set lines box *$'
    press C-u && write 'hid allr' && press Tab
    await '^:hid MPI_Allreduce *$'
    press C-u && write 'order ' && press Tab BTab
    await '^:order waiting *$'
    press Escape
    await 'q quit'
    write '/waita' && press Tab d Tab
    await '^/MPI_Waitall dur> *$'
}

test_tab_offers_no_empty_title() {
    printf '%s\n' 'map "" rank' 'line 0 0' 'state 0 0 1 work' | make_trace untitled.slog2
    start_viewer 80 24 untitled.slog2
    write ':map ' && press Tab
    await '^:map Identity Map'
}

test_tab_completes_file_names() {
    mkdir 'my runs'
    cp "$DEMO_TRACE" 'my runs/größe-1.slog2'
    touch 'my runs/größe-2.slog2'
    start_viewer 80 24 "$DEMO_TRACE"
    write ':open m' && press Tab Tab
    await '^:open my runs/größe- *$'
    await '^ größe-1.slog2  größe-2.slog2'
    press Tab Enter
    await '^ .*größe-1.slog2 .* exact$'
}

test_each_sign_has_its_history() {
    start_viewer 80 24 "$DEMO_TRACE"
    type_line ':rank 3'
    type_line '/allreduce'
    type_line ':rank 5'
    write ':draft' && press Up
    await '^:rank 5 *$'
    press Up Up
    await '^:rank 3 *$'
    press Down Down
    await '^:draft *$'
    press C-c / Up Up
    await '^/allreduce *$'
}

test_pasted_text_is_only_text() {
    start_viewer 80 24 "$DEMO_TRACE"
    ui set-buffer $'quit\nnow\tplease'
    ui paste-buffer -p
    await 'first to paste'
    press :
    ui paste-buffer -p
    await '^:quit now please *$'
}

test_settings_show_at_once_and_are_kept() {
    start_viewer 80 24 "$DEMO_TRACE"
    type_line ':set ascii'
    await 'ascii is on'
    await_gone '[^ -~]'
    type_line ':save'
    await 'Saved the settings'
    press q
    await 'status=0'
    echo frobnicate >>"$XDG_CONFIG_HOME/tviewer/config"
    type_line "tviewer $DEMO_TRACE -c 'ranks 0-3'"
    await 'config:3: no command "frobnicate"'
    await ' exact$'
    shows_no '[^ -~]' && shows_no '^ +15 '
}

test_a_sidebar_that_is_set_outlasts_a_resize() {
    start_viewer 120 30 "$DEMO_TRACE" -c 'set sidebar off'
    ui resize-window -x 180 -y 30
    await '^.{170,}exact$'
    await '^ +15 .{160,}%$'
}

test_the_help_is_searched() {
    start_viewer 80 24 "$DEMO_TRACE"
    press '?'
    await 'Where hung\?'
    type_line '/Critical Path'
    press n n n
    await 'critical path +From the rank'
    press n
    await 'Whose fault\?'
    press N
    await 'critical path +From the rank'
    type_line '/frobnicate'
    await 'is not in the help'
    press q
    type_line ':help pan-step'
    await 'pan-step .*Now 25%'
}

test_the_hints_follow_the_work_in_80_columns() {
    start_viewer 80 24 "$DEMO_TRACE"
    await '\? help .*1 summary .*/ find .*q quit'
    type_line '/waitall'
    await 'n N match .*b cause .*q quit'
}

run_tests "$@"
