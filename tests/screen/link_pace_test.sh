#!/usr/bin/env bash
# The viewer sends no frame that a slow link has no room for.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/link.sh"

test_a_held_key_builds_no_backlog_and_the_last_key_is_shown() {
    halo_trace 32 200
    slow_link --copy sent w "$HELD_KEY#" q -- tviewer halo-32.slog2 >counts
    assert_no_backlog 1 2
    assert_contains "$(<sent)" '#'
}

test_a_terminal_that_never_answers_is_not_waited_for() {
    slow_link --silent w w q -- tviewer "$DEMO_TRACE" >counts
    assert_counts 1-2 '(bytes > 1000)'
}

test_no_answer_is_left_for_the_shell() {
    # shellcheck disable=SC2016 # for the inner shell
    slow_link wwwwq -- sh -c 'tviewer "$0" && stty -icanon min 0 time 8 && cat >left' \
        "$DEMO_TRACE" >counts
    assert_equal "$(od -An -c left)" ''
}

run_tests "$@"
