#!/usr/bin/env bash
# :open and :convert on a terminal.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

test_a_log_is_opened_and_converted_again() {
    make_halo_clog2 4 20 run.clog2 >/dev/null
    start_viewer 100 24 "$DEMO_TRACE"
    type_line ':open run.clog2'
    await '^ .*run.clog2 +4 ranks .* exact$'
    await Waitall
    type_line ':convert --drop MPI_Wait*'
    await_gone 'Wait|Converting'
    press : Up Up
    await '^:open run.clog2'
    press C-c q
    await 'status=0'
}

test_a_failure_leaves_the_trace_open() {
    echo 'hello, this is some text' >notes.txt
    start_viewer 100 24 "$DEMO_TRACE" --ranks 2-3
    type_line ':open missing.slog2'
    await '^ missing.slog2: No such file'
    type_line ':open notes.txt'
    await '^ notes.txt: is no trace or log'
    shows '^ .*halo16.slog2 ' && shows_no '^ +15 '
}

start_endless_conversion() {
    mkdir logs
    text_log first >logs/run.txt
    # shellcheck disable=SC2016 # the script expands it
    viewer_with_converter ': >"$3"; echo $PPID >viewer.pid
        test -t 2 && printf "\rConverting [####....] 42%%, 3 s left\033[K" >&2; exec sleep 1000'
    start_shell 80 24
    type_line "bin/tviewer $DEMO_TRACE; echo status=\$?"
    await ' exact$'
    type_line ':open logs/run.txt'
    await 'Converting run.txt… 42%, 3 s left'
}

test_esc_stops_the_converter() {
    start_endless_conversion
    await '^ Esc stop'
    press Escape
    await 'Stopped converting run.txt'
    assert_equal "$(ls -A logs)" run.txt
    press q
    await 'status=0'
}

test_a_signal_during_the_conversion_leaves_nothing() {
    start_endless_conversion
    kill -TERM "$(<viewer.pid)"
    await 'status=143'
    assert_equal "$(ls -A logs)" run.txt
}

run_tests "$@"
