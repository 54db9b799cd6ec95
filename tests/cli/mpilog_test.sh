#!/usr/bin/env bash
# The command mpilog: its options, and programs that it cannot record.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/recording.sh"

test_the_program_gets_its_own_words_and_gives_its_status() {
    need_recorder
    # shellcheck disable=SC2016 # the program expands these
    run "${MPILOG[@]}" --only p2p --only=io sh -c 'echo "$MPILOG_ONLY" "$@"; exit 7' - -o 'a b' --help
    assert_equal "$status $stdout" '7 p2p,io -o a b --help'
}

test_a_wrong_command_line_gets_one_line_from_the_whole_job() {
    need_recorder
    run record 3 --everything ./app
    assert_equal "$status" 2
    assert_equal "$(grep mpilog: <<<"$stderr")" 'mpilog: --everything is not an option; see mpilog --help'
    assert_fails 'name a program' mpilog
    assert_fails 'put mpilog before the program' mpilog mpiexec -n 2 ./app
}

test_a_word_that_matches_no_call_is_refused_before_the_program_starts() {
    need_recorder
    run record 2 --only Send,Sendd --skip 'Tset*' touch started
    assert_equal "$status $(grep -c mpilog: stderr)" '2 1'
    assert_contains "$stderr" "mpilog: no recorded call matches 'Sendd', 'Tset*';"
    [[ ! -e started ]]
}

test_an_output_that_is_a_directory_gets_the_log_inside() {
    need_recorder
    mkdir out
    for directory in out/ out .; do
        record 1 -o $directory "$BUILD/tests/bin/halo" 1 0
        rm "$directory/halo.clog2"
    done
    MPILOG_OUTPUT=out/.. record 1 "$BUILD/tests/bin/halo" 1 0
    assert_equal "$(find . -name '*clog2*')" ./halo.clog2
}

test_the_hint_for_a_name_like_an_option_works() {
    need_recorder
    run record 1 -o -x "$BUILD/tests/bin/halo" 1 0
    assert_equal "$stderr" 'mpilog: wrote -x.clog2; view it with tviewer ./-x.clog2'
    assert_succeeds tviewer ./-x.clog2 --report stats
}

test_a_program_that_is_not_found_ends_as_in_a_shell() {
    need_recorder
    cp "$BUILD/tests/bin/halo" app
    run mpilog app
    assert_equal "$status $stderr" '127 mpilog: app: No such file or directory; try ./app'
}

test_a_static_program_runs_and_is_told_how_to_get_a_log() {
    need_recorder
    echo 'int main(void) { return 5; }' >fixed.c
    cc -static -o fixed fixed.c || skip "needs a static C library"
    run mpilog ./fixed
    assert_equal "$status" 5
    assert_matches "$stderr" '^mpilog: ./fixed is linked statically; link it with a shared MPI'
}

test_a_program_of_another_mpi_runs_with_one_message() {
    need_recorder
    cat >other.c <<'C'
#include <stdio.h>
long ompi_mpi_comm_world = 42;
int MPI_Barrier(long *comm) { return printf("%ld\n", *comm) < 0; }
C
    echo 'extern long ompi_mpi_comm_world; int MPI_Barrier(long *);
        int main(void) { return MPI_Barrier(&ompi_mpi_comm_world); }' >app.c
    cc -shared -fPIC -o libother.so other.c
    cc -o app app.c -L. -lother -Wl,-rpath,"$PWD"
    run record 2 ./app
    assert_equal "$status $stdout" $'0 42\n42'
    assert_matches "$stderr" '^mpilog: app is linked with Open MPI, but mpilog was built for MPICH'
    assert_equal "$(wc -l <<<"$stderr")" 1
    assert_equal "$(echo ./*.clog2*)" './*.clog2*'
}

test_it_works_from_a_moved_prefix_with_a_space_and_through_a_script() {
    need_recorder
    mkdir -p 'my tools'/{bin,lib}
    cp "$BUILD/bin/mpilog" 'my tools/bin'
    cp "$BUILD/lib/libmpilog.so" 'my tools/lib'
    printf '#!/bin/sh\nexec "%s" 3 0\n' "$BUILD/tests/bin/halo" >job.sh
    chmod +x job.sh
    MPILOG[-1]=$PWD/'my tools/bin/mpilog'
    record 2 ./job.sh
    assert_contains "$(tviewer halo.clog2 --report stats --format csv)" 'MPI_Waitall,state,6,'
}

run_tests "$@"
