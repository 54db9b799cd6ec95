#!/usr/bin/env bash
# Taking the terminal over, and giving it back.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

modes() {
    ui display-message -p '#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{keypad_cursor_flag}'
    stty -g -F "$(ui display-message -p '#{pane_tty}')"
}

has_modes() {
    [[ $(modes) == "$1" ]]
}

# Leaves the viewer's process ID in the file pid, and the modes from before it in $before.
start_watched() {
    start_shell 80 24
    type_line 'echo earlier text'
    await '^earlier text'
    eventually 'had a prompt' shows '^ready> *$'
    before=$(modes)
    type_line "sh -c 'echo \$\$ >pid; exec tviewer \"\$0\"' '$DEMO_TRACE'; echo status=\$?"
    await 'Rank 8'
    assert_matches "$(modes)" '^1 0 1 '
}

assert_restored() {
    await "status=$1"
    eventually 'had its modes back' has_modes "$before"
    await '^earlier text'
}

test_quitting_leaves_the_terminal_as_it_was() {
    start_watched
    press q
    assert_restored 0
}

test_ctrl_c_does_too() {
    start_watched
    press 2 C-c
    assert_restored 0
}

test_a_signal_does_too() {
    start_watched
    kill -TERM "$(<pid)"
    assert_restored 143
}

test_suspend_and_resume() {
    start_watched
    press w C-z
    await Stopped
    eventually 'had its modes back' has_modes "$before"
    type_line fg
    await ' to .* ms .*exact'
    assert_matches "$(modes)" '^1 0 1 '
    press F
    await ' all 15.4 ms '
}

has_ended() {
    [[ $(cut -d' ' -f3 "/proc/$1/stat" 2>/dev/null || echo Z) == Z ]]
}

test_a_hang_up_ends_it() {
    start_watched
    ui new-session -d cat
    ui kill-session -t 0
    eventually ended has_ended "$(<pid)"
}

test_a_resize_keeps_time_and_selection() {
    ping_trace ping.slog2
    start_shell 80 24
    type_line 'LINES=24 COLUMNS=80 tviewer ping.slog2'
    await exact
    press Home w
    await ' 0.0 to 5.0 s  75.8 ms/cell'
    ui resize-window -x 200 -y 50
    await ' 0.0 to 5.0 s  33.1 ms/cell'
    await '│ Legend'
    ui resize-window -x 30 -y 8
    await 'The window is 30x8'
    press j k
    ui resize-window -x 80 -y 24
    await 'solve  rank 0 '
}

test_each_terminal_gets_what_it_can_show() {
    start_shell 80 24
    type_line "TERM=vt100 LC_ALL=C tviewer '$DEMO_TRACE'; TERM=screen tviewer '$DEMO_TRACE'"
    await '^ +8 \.{20}'
    await 'busy 3.0x the median'
    press q
    await 'busy 3.0× the median'
    assert_contains "$(ui capture-pane -pe)" $'\e[42m'
    assert_lacks "$(ui capture-pane -pe)" '48;5;'
}

test_a_terminal_that_will_not_do_gets_one_line() {
    start_shell 200 24
    type_line "for t in no-such dumb; do TERM=\$t tviewer '$DEMO_TRACE'; echo status=\$?; done"
    await '^tviewer: this machine does not know the terminal type "no-such"; try TERM='
    await '^tviewer: the terminal type "dumb" cannot move its cursor'
    await '^status=1'
}

test_control_characters_never_reach_the_terminal() {
    printf '%s\n' 'category state "\x1b]2;taken\x07" ff0000 "%s"' \
        'state 0 0 9 "\x1b]2;taken\x07" "\x1b]2;taken\x07"' | make_trace odd.slog2
    start_viewer 160 40 odd.slog2
    press l Enter
    await '^ +\?\]2;taken\?'
    press 2
    await 'taken\? +state'
    press 9 j Enter
    await 'name=\?\]2;taken\?'
    assert_lacks "$(ui display-message -p '#{pane_title}')" taken
}

test_the_profile_comes_after_the_picture_is_gone() {
    start_viewer 120 24 "$DEMO_TRACE" --profile
    assert_lacks "$(screen)" nodes=
    press q
    await '^survey scope=view .* nodes=[0-9]+ bytes=[0-9]+ '
    await '^frame final=1 ms='
}

run_tests "$@"
