#!/usr/bin/env bash
# The calls and arrows that mpilog records of programs whose messages are known.
. "$(dirname "$0")/record_support.sh"

test_halo_has_exactly_the_calls_and_messages_of_its_source() {
    need_recorder
    mpi_program "$ROOT/tests/examples/halo.c"
    record 3 ./halo 10 0
    read_story halo
    local rank steps
    steps=$(printf 'Irecv Irecv Isend Isend Waitall %.0s' {1..10})
    for rank in 0 1 2; do
        assert_equal "$(calls_of $rank)" "Init Comm_split ${steps}Allreduce Comm_free Finalize"
    done
    assert_equal "$(arrows | uniq -c | sed 's/^ *//')" \
        "$(printf '10 %s 512 512 Isend Waitall\n' '0 1 1' '1 2 1' '2 0 1' '0 2 2' '1 0 2' '2 1 2')"
}

# one_way TAG SENDING_CALL RECEIVING_CALL ...
one_way() {
    while (($#)); do
        echo "0 1 $1 $1 $1 $2 $3"
        shift 3
    done
}

test_every_mode_has_its_arrow_between_the_right_calls() {
    need_recorder
    mpi_program wrapped_modes.c
    record_unchanged 2 ./wrapped_modes
    assert_contains "$stdout" 'cancelled: 1'
    assert_equal "$(arrows | awk '$3 < 32 || $3 >= 50')" "$(
        one_way 1 Send Waitall 2 Ssend Waitall 3 Bsend Waitall 4 Rsend Waitall 5 Isend Waitall \
            6 Issend Waitall 7 Ibsend Waitall 8 Irsend Waitall 9 Start Waitall \
            10 Startall Waitall 11 Startall Waitall 12 Startall Waitall \
            20 Send Wait 21 Send Waitany 22 Send Waitsome 23 Send Test 24 Send Testany \
            25 Send Testall 26 Send Testsome 27 Send Recv 28 Send Mrecv 29 Send Wait \
            30 Send Wait 31 Send Wait
        printf '%s 50 50 50 Sendrecv Sendrecv\n' '0 1' '1 0'
        printf '%s 51 51 51 Sendrecv_replace Sendrecv_replace\n' '0 1' '1 0'
    )"

    # A message that is too long for its receive has arrived all the same.
    assert_equal "$(arrows | awk '$3 >= 32 && $3 < 40 { print $3, $7 }' | paste -sd ,)" \
        '32 Recv,33 Waitall,34 Waitall'

    # Receives that complete out of order still pair with their own sends.
    assert_equal "$(arrows | awk '$3 >= 40 && $3 < 50 { print $4, $5 }')" \
        "$(for size in {1..100} {1..5}; do echo "$size $size"; done)"
}

test_the_calls_of_mpi_4_are_recorded() {
    need_recorder
    mpi_program wrapped_mpi4.c
    record_unchanged 2 ./wrapped_mpi4
    [[ -n $stdout ]] || skip 'needs MPI 4'
    assert_equal "$(arrows)" "$(
        printf '%s 1 1 1 Sendrecv Sendrecv\n' '0 1' '1 0'
        printf '%s 2 2 2 Isendrecv Wait\n' '0 1' '1 0'
        printf '%s 3 3 3 Isendrecv_replace Wait\n' '0 1' '1 0'
        one_way 4 Start Wait
    )"
    assert_contains "$(calls_of 0)" \
        'Psend_init Start Pready_range Wait Request_free Allreduce_init Start Wait Request_free'
}

test_members_agree_on_communicators_of_every_kind() {
    need_recorder
    mpi_program wrapped_comms.c
    record 3 ./wrapped_comms
    read_story wrapped_comms
    assert_equal "$(arrows | awk '{ print $3 ":" $1 ">" $2 }' | paste -sd ' ')" \
        "1:0>2 2:0>1 2:0>1 3:1>1 3:2>0 4:2>1 5:2>1 6:0>2 7:0>2 8:0>1 9:0>1 9:1>2 10:0>1 11:0>1 $(
        )11:1>2 12:0>2 13:0>2"
    assert_equal "$(arrows | awk '$4 != $5')" ''
    # The messages of a callback lie in the call that runs it.
    assert_contains "$(arrows)" '0 2 12 0 0 Comm_free Comm_free'
    if [[ -f ${JUMPSHOT_LIB:-}/clog2TOslog2.jar ]]; then convert_as_mpe wrapped_comms; fi
}

# peers_in PART: the WORLD_RANK:TAG of every call that says for whom it waits; -1 is a wildcard.
peers_in() {
    perl -0777 -ne 'print join(":", unpack "l>2", $1), " " while /waits for peer(.{8})/gs' "$1"
}

test_a_blocking_call_says_for_which_world_rank_it_waits() {
    need_recorder
    need_command perl
    export MPE_DELETE_LOCALFILE=no
    mpi_program wrapped_comms.c
    record 3 ./wrapped_comms
    # Rank 2 comes first in the communicators of tags 3 to 5, and so it sends.
    assert_contains "$(peers_in wrapped_comms.clog2.kept/2.0.clog2)" '-1:1 0:3 1:4 1:5 '

    # Both neighbours are one rank if there are two, and else a wait has no single peer.
    mpi_program "$ROOT/tests/examples/halo.c"
    record 2 -o two ./halo 2 0
    assert_equal "$(peers_in two.clog2.kept/0.0.clog2)" '1:-1 1:-1 '
    record 3 -o three ./halo 2 0
    assert_equal "$(peers_in three.clog2.kept/0.0.clog2)" ''
}

test_threads_that_share_handles_keep_their_own_messages() {
    need_recorder
    mpi_program wrapped_threads.c
    record 2 ./wrapped_threads
    read_story wrapped_threads
    assert_equal "$(arrows)" "$(
        for ends in '0 1 0' '1 0 0' '0 1 1' '1 0 1' '0 1 2' '1 0 2'; do
            for size in {1..200}; do echo "$ends $size $size Issend Testall"; done
        done
    )"
    assert_equal "$(grep ' Issend$' story | grep ^call | sort | uniq -c | awk '$1 == 200' | wc -l)" 6
    if [[ -f ${JUMPSHOT_LIB:-}/clog2TOslog2.jar ]]; then convert_as_mpe wrapped_threads; fi
}

run_tests "$@"
