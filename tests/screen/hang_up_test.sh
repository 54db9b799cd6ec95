#!/usr/bin/env bash
# The terminal hangs up: with SIGHUP, or by going away while that is ignored.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

# A hang-up brings SIGCONT, which can take from the leak checker the stop that it waits for.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0

# start_job default|ignore COMMAND...: with that action for SIGHUP, under a shell that outlives the
# terminal. Leaves the files viewer.pid, errors and, at the end, status.
start_job() {
    cat >job <<'SCRIPT'
trap '' HUP
env --$1-signal=HUP sh -c 'echo $$ >viewer.pid; exec "$@" 2>errors' _ "${@:2}"
echo $? >status
SCRIPT
    start_shell 100 24
    ui new-window "env -u NO_COLOR TERM=xterm-256color bash job $(printf '%q ' "$@"); exec cat"
}

close_terminal() {
    ui kill-window
}

assert_ended_with() {
    eventually ended test -s status
    assert_equal "$(<status) $(<errors)" "$1 ${2:-}"
}

HUNG_UP='tviewer: the terminal hung up; run it in tmux or screen to outlast a lost link'

# The converter stands still with its result half made, until it is stopped.
prepare_endless_conversion() {
    mkdir logs
    text_log first >logs/run.txt
    # shellcheck disable=SC2016 # the script expands it
    viewer_with_converter ': >"$3"; echo $$ >converter.pid; exec sleep 1000'
}

assert_no_trace_of_the_conversion() {
    [[ ! -e /proc/$(<converter.pid) ]] || fail 'the converter lives on'
    assert_equal "$(ls -A logs)" run.txt
}

test_sighup_restores_the_terminal() {
    start_job default tviewer "$DEMO_TRACE"
    await 'exact *$'
    kill -HUP "$(<viewer.pid)"
    assert_ended_with 129
    eventually 'left its screen' has_plain_screen
}

has_plain_screen() {
    [[ $(ui display-message -p '#{alternate_on} #{cursor_flag} #{mouse_any_flag}') == '0 1 0' ]]
}

test_an_ignored_sighup_stays_ignored_until_the_terminal_goes() {
    start_job ignore tviewer "$DEMO_TRACE"
    await 'exact *$'
    kill -HUP "$(<viewer.pid)"
    press w
    await ' to .* ms '
    close_terminal
    assert_ended_with 1 "$HUNG_UP"
}

test_sighup_during_the_first_conversion() {
    prepare_endless_conversion
    start_job default bin/tviewer logs/run.txt
    eventually 'began to convert' test -s converter.pid
    kill -HUP "$(<viewer.pid)"
    assert_ended_with 129
    assert_no_trace_of_the_conversion
}

test_the_first_conversion_outlasts_the_terminal_under_nohup() {
    mkdir logs
    text_log first >logs/run.txt
    mkfifo gate
    # shellcheck disable=SC2016 # the script expands it
    viewer_with_converter 'echo $$ >converter.pid; read _ <gate; exec "$CONVERTER" "$@"'
    start_job ignore bin/tviewer logs/run.txt
    eventually 'began to convert' test -s converter.pid
    close_terminal
    eventually 'lost its terminal' has_no_terminal
    echo >gate
    assert_ended_with 1 "$HUNG_UP"
    assert_equal "$(ls -A logs)" $'run.slog2\nrun.txt'
}

has_no_terminal() {
    [[ ! -e $(readlink "/proc/$(<viewer.pid)/fd/0") ]]
}

open_endless_log() {
    prepare_endless_conversion
    start_job "$1" bin/tviewer "$DEMO_TRACE"
    await 'exact *$'
    type_line ':open logs/run.txt'
    eventually 'began to convert' test -s converter.pid
}

test_sighup_during_a_later_conversion() {
    open_endless_log default
    kill -HUP "$(<viewer.pid)"
    assert_ended_with 129
    assert_no_trace_of_the_conversion
}

test_the_terminal_goes_during_a_later_conversion() {
    open_endless_log ignore
    close_terminal
    assert_ended_with 1 "$HUNG_UP"
    assert_no_trace_of_the_conversion
}

# export_without_nameless_files default|ignore SIGNAL: as on NFS and Lustre, where the draft has a
# name. The signal comes as the export starts.
export_without_nameless_files() {
    need_command strace
    strace -o /dev/null true || skip 'may not trace'
    mkdir out
    start_job "$1" strace --quiet=all -o calls -P out/. \
        -e "inject=openat:error=EOPNOTSUPP:signal=$2" tviewer "$DEMO_TRACE"
    await 'exact *$'
    type_line ':export out/run.json'
}

test_sighup_during_an_export_leaves_no_draft() {
    export_without_nameless_files default HUP
    assert_ended_with 129
    assert_matches "$(<calls)" 'O_TMPFILE.*INJECTED'
    assert_equal "$(ls -A out)" ''
}

test_the_terminal_goes_during_an_export() {
    export_without_nameless_files ignore STOP
    eventually 'stood still' grep -q 'stopped by SIGSTOP' calls
    close_terminal # which also lets a stopped process go on
    assert_ended_with 1 "$HUNG_UP"
    assert_equal "$(ls -A out)" ''
}

run_tests "$@"
