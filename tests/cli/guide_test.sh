#!/usr/bin/env bash
# The guide's commands run, and the figures that it quotes are those that tviewer gives.
. "$(dirname "$0")/../support/lib.sh"

test_the_commands_run() {
    mkdir -p tests/data
    cp "$DEMO_TRACE" tests/data/
    awk '/^```$/ { inside = 0 } inside; /^```sh$/ { inside = 1 }' "$ROOT/docs/guide.md" >guide.sh
    assert_succeeds bash -e -o pipefail guide.sh
    assert_contains "$stdout" 'Parallel efficiency 37% = load balance 38% × communication 98%'
    assert_matches "$stdout" '8 0\.01[45][0-9]+'
    [[ -s halo.svg && -s halo.json ]] || fail "the exports are missing"
}

test_the_neighbour_is_waited_on_most_but_is_not_the_cause() {
    assert_succeeds tviewer "$DEMO_TRACE" --report waits --format json
    assert_equal "$(jq -c '.tables.causes | [max_by(.waited_on_s).rank, .[0].rank]' <<<"$stdout")" '[7,8]'
    assert_matches "$stdout" '61% of all rank time is waiting .* Rank 8 causes 96%'
}

run_tests "$@"
