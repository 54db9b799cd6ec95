#!/usr/bin/env bash
# Opening a log on a terminal.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

test_a_log_opens_under_the_name_that_was_typed() {
    make_halo_clog2 4 20 run.clog2 >/dev/null
    start_viewer 100 24 run.clog2
    await '^ .*run.clog2 .* exact$'
    press q
    await 'status=0'
    [[ -s run.slog2 ]]
}

test_the_trace_of_an_earlier_run_points_to_the_newer_log() {
    make_halo_clog2 4 20 run.clog2 >/dev/null
    clog2TOslog2 -q run.clog2
    touch -d '1 hour ago' run.slog2
    start_viewer 100 24 run.slog2
    await 'log beside this trace is newer'
}

test_the_converter_has_the_terminal_until_ctrl_c() {
    mkdir logs
    text_log first >logs/run.txt
    # shellcheck disable=SC2016 # the script expands it
    viewer_with_converter ': >"$3"; test -t 2 && echo Converting >&2; exec sleep 1000'
    start_shell 80 24
    type_line 'bin/tviewer logs/run.txt'
    await '^Converting'
    press C-c
    await '^ready> *$'
    type_line 'echo status=$?'
    await 'status=130'
    assert_equal "$(ls -A logs)" run.txt
    assert_lacks "$(screen)" 'tviewer:'
}

run_tests "$@"
