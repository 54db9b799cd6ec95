#!/usr/bin/env bash
# The short way that plain events take through the converter changes nothing in what it writes.
. "$(dirname "$0")/parallel_support.sh"

# assert_both_ways_agree LOG. With -tcc each drawable is looked at, so none takes the short way.
assert_both_ways_agree() {
    traceTOslog2 -q -o short.slog2 "$1" 2>/dev/null
    traceTOslog2 -q -tcc -o long.slog2 "$1" 2>/dev/null
    assert_same_file long.slog2 short.slog2
}

test_an_orderly_run() {
    make_halo_clog2 16 500 run.clog2 >/dev/null
    assert_both_ways_agree run.clog2
}

test_overlaps_strays_and_skewed_clocks() {
    random_run 7 40000 0.0001 | make_clog2 run.clog2
    assert_both_ways_agree run.clog2
}

run_tests "$@"
