#!/usr/bin/env bash
# Real OTF and OTF2 archives, against the counts of otfprint and otf2-print.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/archives.sh"

test_the_small_otf_archives() {
    assert_corpus_converts otf '^[^w]'
}

test_the_otf2_archives() {
    assert_corpus_converts otf2 .
}

test_misnamed_ends_leave_no_state_open() {
    need_corpus
    need_command make_archive
    assert_succeeds otfTOslog2 "$CORPUS/otf2/apex-unmatched" -o out.slog2
    assert_contains "$stdout" 'taken for the innermost: 2447'
    assert_contains "$stdout" 'Skipped sends without a receive: 25'
    assert_lacks "$stdout" unfinished
}

test_an_archive_without_event_files() {
    need_corpus
    need_command make_archive
    assert_fails 'traces.otf2: .*traces/0.evt is missing; gather' \
        otfTOslog2 "$CORPUS/otf2/no-event-files/traces.otf2" -o out.slog2
    assert_equal "$(echo *.slog2)" '*.slog2'
}

run_tests "$@"
