#!/usr/bin/env bash
# MPE's headers and calls from Fortran, C++ and old C.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/recording.sh"
. "$ROOT/tests/support/mpe_logs.sh"

assert_fortran_log() {
    assert_equal "$status: $stdout" '0: 0 1'
    assert_equal "$(drawn fortran.clog2 | without_mpi_calls)" 'mark Event 2
message Arrow 1
plain State 2
solve State 2
tick Event 2'
    assert_contains "$(listing fortran.clog2)" 'x=2.5 in loop'
    assert_matches "$(listing fortran.clog2)" 'name=mark,.*\]: *17'
    assert_matches "$(clog2_print fortran.clog2 | tr -d '\0')" 'color=red name=solve fmt=x=%E in %s$'
    assert_matches "$(clog2_print fortran.clog2 | tr -d '\0')" 'bytes=text$'
}

test_fortran_alone_and_under_mpilog() {
    need_recorder
    mpi_program mpe_fixed_form.f -lmpe
    run on_processes 2 ./mpe_fixed_form
    assert_fortran_log
    run record 2 ./mpe_fixed_form
    assert_fortran_log
    assert_contains "$(drawn fortran.clog2)" 'MPI_Barrier State 2'
}

test_fortran_with_liblmpe() {
    need_recorder
    mpi_program mpe_fixed_form.f -llmpe -lmpe
    run on_processes 2 ./mpe_fixed_form
    assert_fortran_log
    assert_contains "$(drawn fortran.clog2)" 'MPI_Barrier State 2'
}

test_free_form_under_other_compilers_names() {
    need_command gfortran
    cat >free.f90 <<'END'
program free
  implicit none
  include 'mpe_logf.h'
  if (MPE_Init_log() + MPE_Describe_event(5000, 'mark', 'red') + MPE_Log_bare_event(5000) &
      + MPE_Finish_log('free') /= MPE_LOG_OK) stop 1
end program
END
    local naming
    for naming in -fno-underscoring -fsecond-underscore; do
        gfortran $naming "${INSTRUMENTATION[@]}" -I"$BUILD/include" -L"$BUILD/lib" \
            -o free free.f90 -lmpe_nompi -pthread
        ./free
        assert_equal "$(drawn free.clog2)" 'mark Event 1'
        rm free.clog2
    done
    assert_matches "$(nm "$BUILD/lib/libmpe_nompi.a")" ' T MPE_INIT_LOG$'
}

test_cxx_with_neither_init_nor_finish() {
    need_recorder
    mpi_program mpe_class.cpp -llmpe -lmpe
    on_processes 2 ./mpe_class
    assert_contains "$(drawn mpe_class.clog2)" 'scope State 2'
    assert_contains "$(drawn mpe_class.clog2)" 'MPI_Barrier State 2'
}

test_the_headers_are_c89_and_cxx98() {
    need_command g++
    local header strict=(-pedantic -Wall -Wextra -Werror -fsyntax-only -DCLOG_NOMPI -I"$BUILD/include")
    for header in mpe.h mpe_log.h mpe_log_thread.h; do
        printf '#include "%s"\nMPE_LOG_BYTES info = {MPE_Log_OK};\n' $header >user.c
        assert_succeeds "${CC:-cc}" -std=c89 "${strict[@]}" user.c
        assert_succeeds g++ -std=c++98 "${strict[@]}" -x c++ user.c
    done
}

run_tests "$@"
