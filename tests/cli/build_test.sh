#!/usr/bin/env bash
# The Makefile and its installation of missing packages, which runs against stand-ins only.
. "$(dirname "$0")/../support/lib.sh"

build() {
    env -u MAKEFLAGS -u MAKELEVEL make -C "$ROOT" --no-print-directory BUILD="$PWD/build" CFLAGS=-O0 "$@"
}

test_objects_follow_their_headers_and_the_flags() {
    local object=$PWD/build/obj/common/error.o
    assert_contains "$(build "$object")" CC
    assert_lacks "$(build "$object")" CC
    assert_contains "$(build "$object" --what-if=common/error.h)" CC
    assert_contains "$(build "$object" V=1 "CPPFLAGS=-DQUOTED='\"a b\"'")" -DQUOTED
    assert_lacks "$(build "$object" "CPPFLAGS=-DQUOTED='\"a b\"'")" CC
}

test_without_ncurses_the_rest_is_built_and_installed() {
    assert_succeeds build install NCURSES_LIBS=-lno-such-library DESTDIR="$PWD/a stage" PREFIX=/opt/tv
    assert_contains "$stdout" 'Skipped tviewer: it needs ncursesw'
    mv 'a stage/opt/tv' tv
    assert_lacks "$(ls tv/bin)" tviewer
    assert_contains "$(tv/bin/clog2TOslog2 --version)" 'clog2TOslog2 (tviewer)'
    assert_contains "$(tv/bin/slog2printrecur "$DEMO_TRACE" 2>&1)" BufForShadows
    assert_same_file tv/share/man/man5/slog2.5 "$ROOT/man/slog2.5"

    sed -n '/^#include <slog2.h>/,/^}/p' "$ROOT/man/slog2.3" >user.c
    "${CC:-cc}" -Itv/include user.c -Ltv/lib -lslog2 -lm -o user
    assert_succeeds ./user
    assert_contains "$(tv/bin/slog2print -c mine.slog2)" 'count=100 '
}

test_the_demo_asks_only_for_what_it_lacks() {
    run build demo INSTALL_PACKAGES='echo wants' MAKE=false PKG_CONFIG=no-pkg-config
    assert_equal "$stdout" wants
    run build demo INSTALL_PACKAGES='echo wants' MAKE=false NCURSES_LIBS=-lx-none CMOCKA_LIBS=-lx-none
    assert_equal "$stdout" 'wants libncurses-dev'
}

# stand_in NAME BODY
stand_in() {
    mkdir -p bin
    printf '#!%s\n%s\n' "$BASH" "$2" >"bin/$1"
    chmod +x "bin/$1"
}

# install_as USER_ID PACKAGE...
install_as() {
    stand_in id "echo $1"
    ln -sf "$(command -v env)" bin/env
    run env PATH="$PWD/bin" "$BASH" "$ROOT/tests/support/install-packages" "${@:2}"
}

test_root_installs_what_is_missing_and_else_nothing() {
    stand_in apt-get 'echo "$*" >>calls'
    install_as 0
    assert_equal "$status $stdout $(echo call*)" '0  call*'
    install_as 0 tmux jq
    assert_equal "$status" 0
    assert_contains "$stdout" 'Missing: tmux jq'
    assert_matches "$(<calls)" 'install -y --no-install-recommends tmux jq$'
}

test_a_user_installs_through_sudo() {
    stand_in apt-get 'echo "$*" >>calls'
    # shellcheck disable=SC2016 # the stand-in expands these
    stand_in sudo '[[ $1 == -n ]] || { echo -n "sudo " >>calls; "$@"; }'
    install_as 1000 tmux
    assert_equal "$status" 0
    assert_matches "$(<calls)" '^sudo .*install .*tmux$'
}

assert_gave_the_command() {
    assert_equal "$status" 1
    assert_contains "$stderr" "$1"
    assert_contains "$stderr" 'sudo apt-get update && sudo apt-get install --no-install-recommends tmux'
}

test_who_cannot_install_gets_the_command() {
    install_as 1000 tmux
    assert_gave_the_command 'no apt-get'
    stand_in apt-get 'exit 100'
    install_as 1000 tmux
    assert_gave_the_command 'needs root'
    stand_in sudo 'exit 1'
    install_as 1000 tmux
    assert_gave_the_command 'needs root'
    # shellcheck disable=SC2016 # the stand-in expands these
    stand_in sudo '[[ $1 == -n ]] || "$@"'
    install_as 1000 tmux
    assert_gave_the_command 'installation failed'
}

test_the_simulator_gives_the_totals_of_the_demo_trace() {
    make_halo_clog2 16 50 halo16.clog2 >totals
    assert_same_file totals "$ROOT/tests/data/halo16.json"
}

run_tests "$@"
