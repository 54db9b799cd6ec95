#!/usr/bin/env bash
# tviewer --report stats against the simulator's own totals.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/figures.sh"

# assert_true_totals TRACE: as the simulator printed them to truth.json.
assert_true_totals() {
    analyse stats "$1"
    assert_equal "$(jq --slurpfile truths truth.json '$truths[0] as $truth
        | INDEX(.tables.categories[]; .category) as $found | .tables.ranks as $ranks
        | [$truth.states | to_entries[] | .key as $name
            | ($found[$name].calls == .value.count),
              ($found[$name].inclusive_s - .value.inclusive_s | fabs < 1e-6),
              (([$ranks[] | select(.category == $name).inclusive_s] | add) - .value.inclusive_s
                | fabs < 1e-6)]
          + [([$found[] | select(.kind == "arrow").calls] | add) == $truth.messages]
        | [length, all]' -c report.json)" '[19,true]'
}

test_totals_equal_the_simulators() {
    for run in '4 200 1' '4 30 2' '16 50 3' '100 20 4' '1024 10 5'; do
        read -r ranks steps seed <<<"$run"
        make_halo_clog2 "$ranks" "$steps" run.clog2 "$seed" >truth.json
        clog2TOslog2 -o run.slog2 run.clog2 >/dev/null
        assert_true_totals run.slog2
    done
}

test_totals_equal_the_simulators_after_mpes_converter() {
    need_jumpshot
    for run in '4 200 6' '1024 10 7'; do
        read -r ranks steps seed <<<"$run"
        make_halo_clog2 "$ranks" "$steps" run.clog2 "$seed" >truth.json
        java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -o run.slog2 run.clog2 >/dev/null
        assert_true_totals run.slog2
    done
}

run_tests "$@"
