#!/usr/bin/env bash
# The Makefile: what it builds again, and what it does without a library.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/making.sh"

build() {
    project_make BUILD="$PWD/build" CFLAGS=-O0 "$@"
}

test_objects_follow_their_headers_and_the_flags() {
    local object=$PWD/build/obj/common/error.o
    assert_contains "$(build "$object")" CC
    assert_lacks "$(build "$object")" CC
    assert_contains "$(build "$object" --what-if=common/error.h)" CC
    assert_contains "$(build "$object" V=1 "CPPFLAGS=-DQUOTED='\"a b\"'")" -DQUOTED
    assert_lacks "$(build "$object" "CPPFLAGS=-DQUOTED='\"a b\"'")" CC
}

test_the_linkers_flags_only_link_again() {
    local program=$PWD/build/tests/bin/measure
    assert_contains "$(build "$program")" ' CC '
    assert_matches "$(build "$program" LDLIBS="${LDLIBS:-} -lc" | xargs)" '^LD [^ ]*$'
}

test_without_ncurses_the_rest_is_built_and_installed() {
    borrow_objects
    assert_succeeds relink install NCURSES_LIBS=-lno-such-library DESTDIR="$PWD/a stage" PREFIX=/opt/tv
    assert_contains "$stdout" 'Skipped tviewer: it needs ncursesw'
    mv 'a stage/opt/tv' tv
    assert_lacks "$(ls tv/bin tv/share/man/man1)" $'\ntviewer'
    assert_contains "$(tv/bin/clog2TOslog2 --version)" 'clog2TOslog2 (tviewer)'
    assert_contains "$(tv/bin/slog2printrecur "$DEMO_TRACE" 2>&1)" BufForShadows
    assert_same_file tv/share/man/man5/slog2.5 "$ROOT/man/slog2.5"
}

test_the_simulator_gives_the_totals_of_the_demo_trace() {
    make_halo_clog2 16 50 halo16.clog2 >totals
    assert_same_file totals "$ROOT/tests/data/halo16.json"
}

run_tests "$@"
