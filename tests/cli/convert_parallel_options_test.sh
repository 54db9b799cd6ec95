#!/usr/bin/env bash
# Under mpiexec, each option of the converter does what it does in one process.
. "$(dirname "$0")/parallel_support.sh"

test_polls_are_folded_across_slabs() {
    need_twin
    random_run 2 16000 | make_clog2 run.clog2
    assert_same_with '4 8' --fold-polls run.clog2
    assert_built_in_slabs
    assert_equal "$(slog2print --format csv many.slog2 | grep -c 'MPI_Iprobe (polling)')" 1
}

test_dropping_and_the_shape_of_the_tree() {
    need_twin
    random_run 3 12000 | make_clog2 run.clog2
    assert_same_with 3 --drop 'f1*' --drop phase0 -ls 2k -nc 3 run.clog2
    assert_contains "$stdout" 'Drawables dropped as asked'
    assert_same_with 2 --drop message run.clog2
}

test_clocks_that_disagree() {
    need_twin
    random_run 4 12000 0.001 | make_clog2 run.clog2
    assert_same_with 3 run.clog2
    assert_same_with 2 --sync run.clog2
    assert_same_with 2 -tcc run.clog2
    assert_contains "$stdout" 'Drawables out of order'
}

run_tests "$@"
