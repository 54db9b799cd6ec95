#!/usr/bin/env bash
# A job whose log is in trouble says so once, and ends as it would have unrecorded.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/jobs.sh"

need_mounts() {
    mkdir -p disk
    unshare -rm mount -t tmpfs none disk 2>/dev/null || skip "needs to mount a tmpfs under unshare"
}

test_an_output_that_cannot_be_made() {
    need_ring
    mkdir taken.clog2
    for output in absent/log ring/log taken; do
        run record 3 -o $output ./ring 4
        assert_result 4
        assert_said "$output.clog2: .* the program goes on without a log"
    done
    assert_files taken.clog2
}

test_a_missing_directory_for_the_parts() {
    need_ring
    MPE_TMPDIR=absent run record 3 ./ring 4
    assert_result 4
    assert_said 'absent/ring.clog2.parts: cannot create it: No such file.*MPE_TMPDIR.* without a log'
    assert_files
}

test_a_bad_setting_gives_way_to_the_default() {
    need_ring
    CLOG_BLOCK_SIZE=100 run record 3 ./ring 4
    assert_result 4
    assert_said '.*CLOG_BLOCK_SIZE' 'wrote ring.clog2;'
    assert_equal "$(arrows ring.clog2)" '12 0 0'
}

test_one_rank_alone_cannot_record() {
    need_ring
    MPE_SAME_TMPDIR=no run launch -hosts 127.0.0.1 -n 2 "${MPILOG[@]}" ./ring 4 : \
        -n 1 -env MPE_TMPDIR absent "${MPILOG[@]}" ./ring 4
    assert_result 4
    assert_said 'absent/.*1 of 3 ranks go unrecorded' 'wrote ring.clog2 \(records of rank 2 are missing\)'
    assert_equal "$(arrows ring.clog2)" '4 0 0'
    assert_files ring.clog2
}

test_a_part_that_was_removed_is_missed() {
    need_ring
    (await_file waiting && rm ring.clog2.parts/1.0.clog2 && touch go) &
    run record 3 ./ring 4 wait
    assert_result 4
    assert_said 'wrote ring.clog2 \(records of rank 1 are missing: .*1.0.clog2: .*No such file'
    assert_equal "$(arrows ring.clog2)" '4 0 0'
}

test_the_parts_stay_if_the_merge_fails() {
    need_ring
    (await_file waiting && mkdir ring.clog2 && touch go) &
    run record 3 ./ring 4 wait
    assert_result 4
    assert_said 'ring.clog2: is a directory.*tviewer ring.clog2.parts$'
    assert_files go waiting ring.clog2 ring.clog2.parts{,/{0,1,2}.0.clog2}
    clog2_join -o joined.clog2 ring.clog2.parts
    assert_equal "$(arrows joined.clog2)" '12 0 0'
}

# with_small_disk SIZE COMMAND...: runs it with a tmpfs on ./disk, and lists that in ./left.
with_small_disk() {
    export -f launch
    # shellcheck disable=SC2016 # the inner shell expands them
    MPIEXEC=$MPIEXEC run unshare -rm bash -c \
        'mount -t tmpfs -o "size=$0" none disk && "$@" && ls -A disk >left' "$@"
}

test_the_disk_of_the_log_fills_up() {
    need_ring
    need_mounts
    MPE_TMPDIR=. with_small_disk 64k launch -hosts 127.0.0.1 -n 2 "${MPILOG[@]}" -o disk/log ./ring 500
    assert_result 500
    assert_said 'disk/log.clog2: cannot write: No space.*tviewer log.clog2.parts$'
    assert_equal "$(<left)" ''
    assert_files disk left log.clog2.parts{,/{0,1}.0.clog2}
}

test_the_disk_of_the_parts_is_full_from_the_start() {
    need_ring
    need_mounts
    MPE_TMPDIR=disk with_small_disk 4k launch -hosts 127.0.0.1 -n 3 "${MPILOG[@]}" ./ring 4
    assert_result 4
    assert_said '.*No space left'
    assert_equal "$(<left)" ''
}

test_a_node_that_cannot_reach_the_output_uses_its_own_directory() {
    need_ring
    need_mounts
    mkdir disk/run node
    # shellcheck disable=SC2016 # the inner shell expands them
    run launch -hosts 127.0.0.1 -genv UCX_TLS self,tcp -n 1 -wdir "$PWD/disk/run" "${MPILOG[@]}" "$PWD/ring" 4 : \
        -n 1 -wdir "$PWD/node" unshare -rm sh -c 'mount -t tmpfs none ../disk && exec "$@"' - \
        "${MPILOG[@]}" "$PWD/ring" 4
    assert_result 4
    assert_said 'wrote ring.clog2;'
    assert_files disk disk/run disk/run/ring.clog2 node
    assert_equal "$(arrows disk/run/ring.clog2)" '8 0 0'
}

run_tests "$@"
