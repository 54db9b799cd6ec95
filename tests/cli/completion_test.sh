#!/usr/bin/env bash
# Bash completion of values and files. voice_test.sh holds its flags to the help.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/completion.sh"
. "$ROOT/tests/screen/tmux.sh"

test_choices_come_from_the_command() {
    assert_equal "$(completions tviewer --report s)" 'stats summary'
    assert_equal "$(completions tviewer --report = m)" 'matches messages'
    assert_equal "$(completions tviewer --format '')" 'csv dot json text'
    assert_equal "$(completions slog2print --format '')" 'csv json text'
    assert_equal "$(completions tviewer --lines =)" 'box braille'
    assert_equal "$(completions tviewer --color = a)" 'always auto'
    assert_equal "$(completions tviewer --time '')" ''
    local table
    table=$(completions tviewer --report waits --table '')
    assert_succeeds tviewer "$DEMO_TRACE" --report waits --table "${table%% *}"
}

test_files_go_by_suffix() {
    mkdir dir
    touch a.slog2 b.clog2 c.ETL d.otf2 e.c f.so
    assert_equal "$(completions tviewer '')" 'a.slog2 b.clog2 c.ETL d.otf2 dir'
    assert_equal "$(completions "$BUILD/bin/slog2print" -c '')" 'a.slog2 dir'
    assert_equal "$(completions clog2TOslog2 '')" 'b.clog2 c.ETL d.otf2 dir'
    assert_equal "$(completions clog2_join -o out '')" 'b.clog2 dir'
    assert_equal "$(completions traceTOslog2 --plugin '')" 'dir f.so'
    need_command etl2otf
    assert_equal "$(completions etl2otf '')" 'c.ETL dir'
    assert_equal "$(completions etl2otf -o '')" dir
}

test_mpilog_takes_classes_and_then_a_command() {
    need_command mpilog
    assert_equal "$(completions mpilog --only io,p)" 'io,p2p io,poll'
    assert_succeeds mpilog --only "$(completions mpilog --skip '' | tr ' ' ,)" --version
    assert_matches "$(completions mpilog -o out --only = io make_halo_cl)" '^make_halo_clog2\b'
    assert_equal "$(completions mpilog -o out app --he)" ''
}

# offers TYPED REGEX: what the line becomes after Tab.
offers() {
    ui send-keys C-u
    ui send-keys -l "$1"
    ui send-keys Tab
    await "^ready> $2"
}

test_in_a_plain_interactive_bash() {
    mkdir 'my runs'
    touch 'my runs/'{'first try.slog2','first try.c'} odd-name
    install /dev/null 'my app'
    start_shell 100 10
    type_line ". '$ROOT/completion/tviewer.bash'; echo loaded\$?"
    await '^loaded0'
    offers 'tviewer my' 'tviewer my\\ runs/$'
    offers 'tviewer my\ runs/f' 'tviewer my\\ runs/first\\ try.slog2'
    offers "slog2print 'my runs/first t" "slog2print 'my runs/first try.slog2'"
    offers 'slog2print od' 'slog2print odd-name'
    offers 'tviewer --rep' 'tviewer --report'
    offers 'tviewer --report=hi' 'tviewer --report=histogram'
    offers 'slog2filter --output=od' 'slog2filter --output=odd-name'
    need_command mpilog
    offers 'mpilog ./my\ a' 'mpilog ./my\\ app'
    offers 'mpilog ./app od' 'mpilog ./app odd-name'
}

run_tests "$@"
