#!/usr/bin/env bash
# Where a recorded job puts its log and its parts, and what the merge makes of them.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/jobs.sh"

test_any_number_of_ranks_gives_one_log_and_one_line() {
    need_ring
    for ranks in 1 2 3 5; do # the fifth is the first whose records pass through another
        run record "$ranks" ./ring 4
        assert_result 4
        assert_said 'wrote ring.clog2; view it with tviewer ring.clog2$'
        assert_files ring.clog2
        assert_equal "$(arrows ring.clog2)" "$((4 * ranks)) 0 0"
    done
}

test_the_smallest_blocks_hold_the_same_records() {
    need_ring
    CLOG_BLOCK_SIZE=512 CLOG_BUFFERED_BLOCKS=2 run record 2 ./ring 300
    assert_result 300
    assert_equal "$(arrows ring.clog2)" '600 0 0'
    run clog2_print ring.clog2
    assert_contains "$stdout" $'is_big_endian = TRUE\nis_finalized = TRUE'
    assert_contains "$stdout" 'block_size = 512'
    assert_equal "$(grep -c 'name=MPI_Sendrecv ' stdout)" 1
    assert_equal "$(grep -c 'type=cago' stdout)" 0
}

test_only_a_self_communicator_in_use_has_an_id() {
    need_ring
    record 3 ./ring 2 self
    run clog2_print ring.clog2
    assert_equal "$(grep -c ^GID stdout)" 2
    assert_equal "$(grep -o 'CommSelfCreate.*wrank=.' stdout)" 'CommSelfCreate  icomm=1 rank=0 wrank=2'
    assert_equal "$(grep -c 'icomm=1 rank=0 thd=0 type=bare' stdout)" 2
}

test_the_settings_name_the_log() {
    need_ring
    MPE_LOGFILE_PREFIX=old record 1 ./ring 1
    MPE_LOGFILE_PREFIX=unused record 1 -o new.clog2 ./ring 1
    run record 1 -o 'é b' ./ring 1
    assert_said "wrote é b.clog2; view it with tviewer 'é b.clog2'"
    assert_files old.clog2 new.clog2 'é b.clog2'
}

test_the_command_to_view_a_log_can_be_pasted() {
    need_ring
    local name
    for name in "it's" "it's \$1 \"or\" \`so\`"; do
        run record 1 -o "$name" ./ring 1
        assert_equal "$(eval "printf %s ${stderr##*view it with tviewer }")" "$name.clog2"
    done
}

test_a_program_may_change_its_directory() {
    need_ring
    mkdir elsewhere tmp
    MPE_TMPDIR=tmp record 2 ./ring 4 chdir
    assert_files elsewhere tmp ring.clog2
    assert_equal "$(arrows ring.clog2)" '8 0 0'
}

test_rank_0_decides_for_nodes_in_their_own_directories() {
    need_ring
    mkdir -p n0/tmp n1/tmp
    MPE_DELETE_LOCALFILE=no launch -hosts 127.0.0.1,127.0.0.2 -ppn 1 \
        -n 1 -wdir "$PWD/n0" -env MPE_TMPDIR tmp "${MPILOG[@]}" "$PWD/ring" 4 : \
        -n 1 -wdir "$PWD/n1" "${MPILOG[@]}" -o unused "$PWD/ring" 4
    assert_files n0{,/ring.clog2,/tmp{,/ring.clog2.kept{,/0.0.clog2}}} \
        n1{,/tmp{,/ring.clog2.kept{,/1.0.clog2}}}
    assert_equal "$(arrows n0/ring.clog2)" '8 0 0'
}

test_only_an_earlier_runs_parts_are_cleared() {
    need_ring
    mkdir ring.clog2.parts
    touch ring.clog2.parts/{0.0.clog2,7.1.clog2,notes.txt,1.clog2}
    MPE_LOG_RANK2PROCNAME=yes record 2 ./ring 2
    assert_files ring.clog2{,.pnm,.parts{,/notes.txt,/1.clog2}}
    assert_equal "$(<ring.clog2.pnm)" "Rank 0 : $HOSTNAME"$'\n'"Rank 1 : $HOSTNAME"
}

test_a_second_job_takes_the_next_name() {
    need_ring
    record 2 ./ring 6 wait &
    trap 'touch go' EXIT
    await_file waiting
    run record 2 ./ring 2
    touch go
    wait $!
    assert_said 'wrote ring.2.clog2;'
    assert_files go waiting ring.clog2 ring.2.clog2
    assert_equal "$(arrows ring.clog2), $(arrows ring.2.clog2)" '12 0 0, 4 0 0'
}

test_a_spawned_world_has_its_own_log() {
    need_ring
    MPI_TIMEOUT=10 on_processes 1 ./ring 2 spawn >/dev/null 2>&1 || skip "needs an MPI that can spawn"
    run launch -hosts 127.0.0.1 -genv LD_PRELOAD "$SANITIZER_LIBRARY $BUILD/lib/libmpilog.so" \
        -n 1 ./ring 6 spawn
    assert_result 6
    assert_equal "$(arrows ring.clog2), $(arrows ring.spawned-*.clog2)" '6 0 0, 2 0 0'
}

# For an MPI that cannot spawn.
test_a_world_that_has_a_parent_leaves_the_plain_name_alone() {
    need_recorder
    echo 'int PMPI_Comm_get_parent(MPI_Comm *parent) { *parent = MPI_COMM_SELF; return 0; }' >parent.c
    mpi_program job_manual.c -include mpi.h parent.c -lmpe
    on_processes 2 ./job_manual given 1
    on_processes 2 ./job_manual given 1
    assert_matches "$(echo given*)" '^given.spawned-[0-9a-f]{8}.clog2 given.spawned-[0-9a-f]{8}.clog2$'
    run record 2 ./job_manual promised 1
    assert_equal "$stdout" "0 $(echo promised.spawned-*.clog2)"
}

test_definitions_come_first_and_the_preamble_counts_the_rest() {
    need_recorder
    mpi_program job_manual.c -lmpe
    run on_processes 3 ./job_manual given 5
    assert_equal "$stdout" '0 given.clog2'
    assert_files job_manual given.clog2
    run clog2_print given.clog2
    assert_contains "$(grep -m 1 ^ts= stdout)" name=work
    assert_contains "$stdout" 'user_stateID_count = 151'
    assert_contains "$stdout" 'user_solo_eventID_count = 150'
    need_jumpshot
    run java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" given.clog2
    assert_contains "$stdout" $'Number of Drawables = 18\nNumber of Unmatched Events = 0'
}

run_tests "$@"
