#!/usr/bin/env bash
# One program in C++ and in each Fortran binding, under mpilog and linked with -llmpe.
. "$(dirname "$0")/record_support.sh"

assert_swap() {
    assert_equal "$stdout" '11 7'
    read_story "$1"
    local rank
    for rank in 0 1; do
        assert_equal "$(calls_of $rank)" \
            'Init Comm_dup Irecv Send Wait Irecv Send Waitall Barrier Finalize'
    done
    assert_equal "$(arrows)" \
        "$(printf '%s\n' {'0 1','1 0'}' 7 12 12 Send Wait' {'0 1','1 0'}' 8 4 4 Send Waitall')"
}

record_both_ways() {
    local name=${1%.*}
    need_recorder
    mpi_program "$1"
    run record 2 "./$name"
    assert_swap "$name"

    rm "$name.clog2"
    mpi_program "$1" -llmpe -lmpe
    run on_processes 2 "./$name"
    assert_swap "$name"
}

test_cxx() {
    record_both_ways wrapped_cxx.cpp
}

assert_goes_on_after_throwing() {
    assert_equal "$status $stdout" '0 caught 3'
    read_story wrapped_throwing
    assert_equal "$(calls_of 1)" 'Init Send Iprobe Recv Recv Barrier Finalize'
    assert_equal "$(arrows | wc -l)" 2
}

test_an_error_handler_may_throw() {
    need_recorder
    mpi_program wrapped_throwing.cpp
    run record 2 ./wrapped_throwing
    assert_goes_on_after_throwing

    rm wrapped_throwing.clog2
    mpi_program wrapped_throwing.cpp -llmpe -lmpe
    run on_processes 2 ./wrapped_throwing
    assert_goes_on_after_throwing
}

test_mpif_h() {
    record_both_ways wrapped_mpif.f90
}

test_use_mpi() {
    record_both_ways wrapped_use_mpi.f90
}

test_use_mpi_f08() {
    record_both_ways wrapped_f08.f90
}

test_a_linked_program_under_mpilog_has_each_call_once() {
    need_recorder
    mpi_program wrapped_cxx.cpp -llmpe -lmpe
    run record 2 ./wrapped_cxx
    assert_swap wrapped_cxx
    assert_equal "$(grep -c mpilog: stderr)" 1
}

run_tests "$@"
