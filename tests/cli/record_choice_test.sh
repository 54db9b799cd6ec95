#!/usr/bin/env bash
# Which calls mpilog records: all classes, MPI_Pcontrol, --only and --skip.
. "$(dirname "$0")/record_support.sh"

ARROWS=$(printf '%s\n' {'0 1','1 0'}' 2 4 4 Send Test' {'0 1','1 0'}' 3 4 4 Sendrecv Sendrecv')

# record_with OPTION...
record_with() {
    need_recorder
    [[ -x wrapped_classes ]] || mpi_program wrapped_classes.c
    run record 2 "$@" ./wrapped_classes
    assert_equal "$status $stdout" '0 1 1'
    read_story wrapped_classes
}

test_all_is_recorded_but_the_pause_and_the_inside_of_file_calls() {
    record_with
    assert_equal "$(calls_of 1)" "Init Win_create Win_fence Put Win_fence Win_free File_open $(
    )File_write_at_all Barrier File_iread_at_all Wait File_close Iprobe Send Sendrecv Test Finalize"
    assert_equal "$(arrows)" "$ARROWS"
}

test_only_p2p_has_all_arrows_and_no_failed_poll() {
    record_with --only p2p
    assert_equal "$(calls_of 0)" 'Init Wait Send Sendrecv Test Finalize'
    assert_equal "$(arrows)" "$ARROWS"
}

test_skipping_polls_loses_no_arrow() {
    record_with --skip POLL,io,rma,other
    assert_equal "$(calls_of 0)" 'Init Barrier Wait Send Sendrecv Test Finalize'
    assert_equal "$(arrows)" "$ARROWS"
}

test_a_skipped_call_keeps_its_end_of_an_arrow() {
    record_with --only 'send*, mpi_win_f*' --skip MPI_Win_free
    assert_equal "$(calls_of 0)" 'Init Win_fence Win_fence Send Sendrecv Finalize'
    assert_equal "$(arrows)" "${ARROWS//Test/-}"
}

test_words_in_the_environment_that_match_nothing_get_one_message() {
    MPILOG_ONLY=collective,Sned MPILOG_SKIP=Comm_rank record_with
    assert_equal "$(grep -c 'no recorded call' stderr)" 1
    assert_contains "$stderr" "mpilog: no recorded call matches 'Sned', 'Comm_rank';"
    assert_equal "$(calls_of 0)" 'Init Barrier Finalize'
    assert_equal "$(arrows)" ''
}

test_a_list_in_the_environment_that_matches_nothing_is_no_list() {
    MPILOG_ONLY=Sendd record_with
    assert_contains "$(calls_of 1)" 'Init Win_create Win_fence Put'
    assert_equal "$(arrows)" "$ARROWS"
}

run_tests "$@"
