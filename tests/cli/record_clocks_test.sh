#!/usr/bin/env bash
# The ranks of a recorded job have one time axis, whatever their clocks read.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/jobs.sh"

# on_fake_nodes NODE... -- ARGUMENT...: one rank of the ring on each; see job_other_node.c.
on_fake_nodes() {
    "${CC:-cc}" -O2 -D_GNU_SOURCE -shared -fPIC -o node.so "$ROOT/tests/programs/job_other_node.c" -ldl
    local nodes=() sections=() node
    while [[ $1 != -- ]]; do
        nodes+=("$1")
        shift
    done
    for node in "${nodes[@]}"; do
        sections+=(: -n 1 env "NODE=$node" "LD_PRELOAD=$SANITIZER_LIBRARY $PWD/node.so" "$BUILD/bin/mpilog" ./ring "${@:2}")
    done
    launch -hosts 127.0.0.1 "${sections[@]:1}"
}

# A measurement is only as good as its shortest round trip, and the machine may be busy.
SLACK=0.003

# Of the last record, in whole minutes.
duration() {
    clog2_print "$1" | awk -F '[ =]' '$1 == "ts" { last = $2 } END { print int(last / 60) }'
}

test_a_time_namespace_makes_no_difference() {
    need_ring
    unshare -T --monotonic 5000 --fork true 2>/dev/null || skip "needs unshare -T"
    launch -hosts 127.0.0.1 -n 1 "${MPILOG[@]}" ./ring 200 : \
        -n 1 unshare -T --monotonic 5000 --fork "${MPILOG[@]}" ./ring 200
    assert_equal "$(arrows ring.clog2), $(duration ring.clog2)" '400 0 0, 0'
}

# Uncorrected, the nap would put the clocks 20 ms apart.
test_offset_and_drift_are_corrected() {
    need_ring
    on_fake_nodes 0 100 -- 200 nap
    assert_equal "$(arrows ring.clog2 $SLACK), $(duration ring.clog2)" '400 0 0, 0'
}

test_clocks_are_reached_through_others_and_shared() {
    need_ring
    MPE_SYNC_FREQUENCY=20 MPE_SYNC_ALGORITHM=seq on_fake_nodes 1 0 3 2 3 -- 4
    assert_equal "$(arrows ring.clog2 $SLACK), $(duration ring.clog2)" '20 0 0, 0'
}

test_without_measuring_the_time_of_day_aligns_the_start() {
    need_ring
    MPE_CLOCKS_SYNC=no on_fake_nodes 0 500 -- 4 nap
    assert_matches "$(arrows ring.clog2), $(duration ring.clog2)" '^8 [1-9] 0, 0$'
}

test_the_parts_of_a_killed_job_are_aligned() {
    need_ring
    run on_fake_nodes 0 1 -- 4 kill
    clog2_join -o joined.clog2 ring.clog2.parts
    assert_equal "$(arrows joined.clog2 $SLACK), $(duration joined.clog2)" '4 0 0, 0'
}

run_tests "$@"
