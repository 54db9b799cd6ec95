#!/usr/bin/env bash
# Under mpiexec, other people's logs give the trace and the summary that one process does.
. "$(dirname "$0")/parallel_support.sh"

# Launches are slow, so the logs take the counts in turn. PARALLEL_COUNTS='2 3 8' gives each all.
compare_each() {
    local counts=(3 2 2 3 8) turn=0 log
    for log; do
        assert_same_with "${PARALLEL_COUNTS:-${counts[turn++ % ${#counts[@]}]}}" "$log"
    done
}

test_clog2() {
    need_twin
    need_corpus
    cp "$CORPUS"/clog2/*.clog2 .
    compare_each {adlb,halo4,many-comms,threads,unknown-types,user-states-unmatched}.clog2
    assert_same_with "${PARALLEL_COUNTS:-2}" killed-rank?.clog2
}

test_archives() {
    need_twin
    need_corpus
    need_command make_archive
    cp -r "$CORPUS"/otf/{jacobi-mpi-cuda,philosophers} "$CORPUS"/otf2/{apex-unmatched,nonblocking-10} .
    compare_each jacobi-mpi-cuda philosophers apex-unmatched nonblocking-10
}

run_tests "$@"
