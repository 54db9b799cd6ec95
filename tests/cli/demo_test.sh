#!/usr/bin/env bash
# make demo, from the example's source to a picture of its slow rank.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/recording.sh"

# The recipe's own commands, with the programs that are built already.
test_the_demo_shows_the_slow_rank() {
    need_recorder
    mkdir -p build/tests
    ln -s "$BUILD/bin" build/bin
    ln -s "$BUILD/tests/bin" build/tests/bin
    # shellcheck disable=SC2317 # the recipe calls it
    demo_launch() { launch -hosts 127.0.0.1 "${@:1:2}" "${MPILOG[@]}" "${@:4}"; }
    env -u MAKEFLAGS -u MAKELEVEL make -C "$ROOT" --no-print-directory -n demo BUILD="$PWD/build" \
        INSTALL_PACKAGES=: MAKE=: MPIEXEC=demo_launch >demo.sh
    run source demo.sh
    assert_equal "$status" 0
    assert_matches "$stdout" 'halo.slog2  4 ranks'
    assert_succeeds tviewer build/halo.slog2 --report waits --format json
    assert_equal "$(jq '.tables.causes[0].rank' <<<"$stdout")" 1
}

run_tests "$@"
