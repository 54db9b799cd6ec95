#!/usr/bin/env bash
# tviewer on logs: it converts them, and keeps the result while that is true to the log.
# shellcheck disable=SC2016 # the converters' scripts expand their own variables
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"

# assert_shows TEXT COMMAND...
assert_shows() {
    assert_succeeds "${@:2}"
    assert_contains "$stdout" "$1"
}

# assert_files DIRECTORY NAME...: all that it holds, hidden files too.
assert_files() {
    assert_equal "$(find "$1" -mindepth 1 -printf '%P\n' | sort)" "$(printf '%s\n' "${@:2}" | sort)"
}

cached() {
    find "$XDG_CACHE_HOME" -type f 2>/dev/null | wc -l || true
}

# Runs a command that permissions apply to.
unprivileged() {
    if ((EUID == 0)); then
        setpriv --bounding-set=-all --inh-caps=-all "$@"
    else
        "$@"
    fi
}

test_a_clog2_log_shows_as_its_conversion_does() {
    mkdir logs by-hand
    make_halo_clog2 4 5 'logs/-é 1.clog2' >/dev/null
    traceTOslog2 -q 'logs/-é 1.clog2' -o 'by-hand/-é 1.clog2'
    assert_succeeds env -C logs tviewer --size 100x20 -- '-é 1.clog2'
    assert_matches "$stdout" '^ .*-é 1.clog2 .* exact$'
    assert_equal "$stdout" "$(tviewer 'by-hand/-é 1.clog2' --size 100x20)"
    assert_files logs '-é 1.clog2' '-é 1.slog2'
    assert_equal "$(slog2print 'logs/-é 1.slog2')" "$(slog2print 'by-hand/-é 1.clog2')"
    assert_equal "$(cached)" 0
}

test_a_clog_log_opens_and_what_is_kept_is_sound() {
    need_corpus
    cp "$CORPUS/clog/cpilog.clog" .
    assert_shows cpilog.clog tviewer cpilog.clog
    assert_sound cpilog.slog2
}

test_the_result_is_used_again() {
    text_log first >run.txt
    viewer_with_converter 'echo >>runs; echo chatter; exec "$CONVERTER" "$@"'
    run bin/tviewer run.txt
    assert_lacks "$stdout" chatter
    assert_shows first bin/tviewer "$PWD/run.txt"
    assert_equal "$(wc -l <runs)" 1
}

test_a_changed_log_is_converted_again() {
    mkdir logs
    text_log older >older.txt
    touch -d 2001-01-01 older.txt
    text_log first >logs/run.txt
    assert_shows first tviewer logs/run.txt
    text_log rerun >logs/run.txt
    assert_shows rerun tviewer logs/run.txt
    cp -p older.txt logs/run.txt
    assert_shows older tviewer logs/run.txt
    text_log alike >logs/run.txt
    touch -r older.txt logs/run.txt
    assert_shows alike tviewer logs/run.txt
    assert_files logs run.txt run.slog2
    assert_equal "$(cached)" 0
}

test_a_file_of_the_user_is_neither_shown_nor_overwritten() {
    local making
    text_log other >other.txt
    tviewer other.txt >/dev/null
    for making in 'cp "$DEMO_TRACE" run.slog2' 'cp -p other.slog2 run.slog2' 'echo notes >run.slog2' \
        'ln -s other.slog2 run.slog2' 'traceTOslog2 -q other.txt -o run.slog2' \
        'tviewer run.txt; dd if=other.slog2 of=run.slog2 bs=200 count=1 conv=notrunc; touch run.slog2'; do
        rm -rf run.slog2 "$XDG_CACHE_HOME"
        text_log first >run.txt
        eval "$making"
        cp run.slog2 before
        text_log rerun >run.txt
        assert_shows rerun tviewer run.txt
        cmp run.slog2 before
        assert_equal "$(cached)" 1
    done
}

test_a_file_saved_during_the_conversion_is_spared() {
    mkdir logs
    text_log first >logs/run.txt
    viewer_with_converter 'echo notes >logs/run.slog2; exec "$CONVERTER" "$@"'
    assert_shows first bin/tviewer logs/run.txt
    assert_equal "$(<logs/run.slog2)" notes
    assert_files logs run.txt run.slog2
}

test_logs_of_one_stem_and_a_log_named_slog2_keep_apart() {
    text_log first >run.txt
    text_log second >run.log
    text_log third >log.slog2
    for _ in 1 2; do
        assert_shows first tviewer run.txt
        assert_shows second tviewer run.log
        assert_shows third tviewer log.slog2
    done
    assert_equal "$(<log.slog2)" "$(text_log third)"
}

test_a_read_only_directory_gets_one_entry_in_the_cache() {
    unprivileged true || skip "needs setpriv"
    mkdir logs
    text_log first >logs/run.txt
    chmod a-w logs
    trap 'chmod u+w logs' EXIT
    assert_shows first unprivileged tviewer logs/run.txt
    text_log rerun >logs/run.txt
    assert_shows rerun unprivileged env -C logs tviewer run.txt
    assert_matches "$stdout" '^ .*run.txt  '
    assert_files logs run.txt
    assert_equal "$(cached)" 1

    viewer_with_converter 'exit 1'
    assert_shows rerun unprivileged bin/tviewer logs/run.txt
    assert_shows rerun unprivileged env XDG_CACHE_HOME= HOME="$PWD/home" tviewer logs/run.txt
    [[ -d home/.cache/tviewer ]]
    assert_fails 'set XDG_CACHE_HOME' unprivileged env XDG_CACHE_HOME="$PWD/logs" tviewer logs/run.txt

    chmod u+w logs
    text_log third >logs/run.txt
    assert_shows third tviewer logs/run.txt
    assert_equal "$(cached)" 0
}

test_a_bad_log_gets_one_line_and_no_older_result() {
    mkdir logs
    text_log first >logs/run.txt
    assert_shows first tviewer logs/run.txt
    echo 'Primitive[ oops ]' >>logs/run.txt
    assert_fails '^tviewer: logs/run.txt: line 3: expected' tviewer logs/run.txt
    assert_equal "$stdout" ''
    seq 100 | gzip >logs/run.gz
    assert_fails '^tviewer: logs/run.gz: .*gunzip' tviewer logs/run.gz
    assert_files logs run.txt run.slog2 run.gz
}

test_a_log_that_lost_its_end_gets_a_warning() {
    make_halo_clog2 4 30 whole.clog2 >/dev/null
    head -c 20000 whole.clog2 >run.clog2
    run tviewer run.clog2 --report stats --format json
    assert_matches "$status $stderr" '^0 tviewer: warning: run.clog2: the log has no end'
}

test_the_converter_is_found_on_the_path_or_missed_in_one_line() {
    text_log first >run.txt
    cp "$BUILD/bin/tviewer" .
    assert_fails 'cannot run traceTOslog2.*PATH' env PATH=/nowhere ./tviewer run.txt
    assert_shows first ./tviewer run.txt
}

test_a_signal_ends_both_and_leaves_nothing() {
    mkdir logs
    text_log first >logs/run.txt
    viewer_with_converter 'echo $$ >pid; : >"$3"; kill -TERM $PPID; exec sleep 1000'
    run bin/tviewer logs/run.txt
    assert_equal "$status" 143
    [[ ! -e /proc/$(<pid) ]] || fail "the converter lives on"
    viewer_with_converter ': >"$3"; kill -KILL $$'
    assert_fails 'run.txt: traceTOslog2 was stopped: Killed' bin/tviewer logs/run.txt
    assert_files logs run.txt
}

test_a_program_given_for_its_log_leads_to_the_log() {
    cp "$BASH" solver
    echo 'neither a program nor a log' >notes
    assert_lacks "$(tviewer solver 2>&1 || true)" 'did you mean'
    mkdir solver.clog2.parts
    touch notes.clog2
    assert_equal "$(tviewer solver 2>&1 || echo "$?")" \
        $'tviewer: solver: is a program, not a trace or log; did you mean solver.clog2?\n1'
    assert_contains "$(tviewer notes 2>&1 || true)" 'did you mean notes.clog2?'
}

test_an_export_never_replaces_the_log_in_another_directory() {
    mkdir logs
    # After so many comments, its first bytes do not tell that it is a log.
    { printf '# remark %s\n' {1..200} && text_log first; } >logs/run.txt
    cp logs/run.txt before.txt
    assert_fails 'is a trace' tviewer logs/run.txt --svg logs/run.txt
    assert_same_file logs/run.txt before.txt
    echo older >run.txt
    assert_succeeds tviewer logs/run.txt --svg run.txt
}

run_tests "$@"
