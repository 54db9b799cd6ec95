#!/usr/bin/env bash
# tests/run and the shell library: nothing that goes wrong may count as a pass.
. "$(dirname "$0")/../support/lib.sh"

# script NAME <BODY
script() {
    { echo '#!/usr/bin/env bash' && cat; } >"$1"
    chmod +x "$1"
}

# cases NAME <FUNCTIONS
cases() {
    { echo ". '$ROOT/tests/support/lib.sh'" && cat && echo run_tests; } | script "$1"
}

# assert_totals STATUS LAST_LINE FILE...
assert_totals() {
    run "$ROOT/tests/run" "${@:3}"
    assert_equal "$status: $(tail -n 1 stdout)" "$1: $2"
}

test_success_is_quiet_and_a_skip_has_its_reason() {
    cases good <<'END'
test_a() { echo noise; touch mine; }
test_b() { [[ ! -e mine ]]; }
test_c() { need_command no-such-tool; false; }
END
    assert_succeeds "$ROOT/tests/run" ./good
    assert_equal "$stdout" $'SKIP ./good: test_c: needs no-such-tool\n2 passed, 0 failed, 1 skipped'
}

test_every_assertion_can_fail() {
    cases bad <<'END'
test_command() { false; true; }
test_contains() { assert_contains abc x; }
test_equal() { assert_equal got wanted; }
test_fails_by_crash() { assert_fails x bash -c 'echo x >&2; exit 139'; }
test_fails_in_two_lines() { assert_fails x bash -c 'echo x >&2; echo x >&2; exit 1'; }
test_fails_otherwise() { assert_fails y bash -c 'echo x >&2; exit 1'; }
test_in_substitution() { echo "$(fail lost)"; }
test_lacks() { assert_lacks abc b; }
test_matches() { assert_matches abc '^b'; }
test_succeeds() { assert_succeeds bash -c 'echo warning >&2'; }
END
    assert_totals 1 '0 passed, 10 failed, 0 skipped' ./bad
    assert_contains "$stdout" $'FAIL ./bad: test_contains\n    ./bad:4: no \'x\' in:\n    abc'
    assert_contains "$stdout" $'-wanted\n    +got'
}

test_a_crash_a_short_run_and_no_tests_are_failures() {
    script crash <<<'echo 1..1; echo ok 1 - a; kill -KILL $$'
    script short <<<'echo 1..2; echo ok 1 - a'
    cases empty </dev/null
    assert_totals 1 '2 passed, 4 failed, 0 skipped' ./crash ./short ./empty ./missing
    assert_contains "$stdout" './crash: ended with status 137'
    assert_contains "$stdout" './short: ran 1 of 2 tests'
    assert_contains "$stdout" './empty: holds no tests'
    assert_totals 1 '0 passed, 0 failed, 0 skipped'
}

test_a_file_that_hangs_is_ended() {
    script hang <<<'sleep 600'
    TEST_TIMEOUT=0.2 assert_totals 1 '0 passed, 1 failed, 0 skipped' ./hang
    assert_contains "$stdout" 'ran for more than 0.2 s'
}

test_a_sanitizer_report_fails_a_file_that_overlooked_it() {
    script overlooked <<'END'
path=${ASAN_OPTIONS#*log_path=}
echo heap-buffer-overflow >"${path%%:*}.123"
echo 1..1; echo ok 1 - a
END
    assert_totals 1 '1 passed, 1 failed, 0 skipped' ./overlooked
    assert_contains "$stdout" heap-buffer-overflow
}

run_tests "$@"
