#!/usr/bin/env bash
# The start and the end of processes that log without MPI.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/jobs.sh"

build_solo() {
    "${CC:-cc}" "${INSTRUMENTATION[@]}" -DCLOG_NOMPI -I"$BUILD/include" -L"$BUILD/lib" \
        -o solo "$ROOT/tests/programs/job_manual.c" -lmpe_nompi -pthread
}

# The communicators on which the state starts, in order of time and without repeats.
turns() {
    clog2_print "$1" | awk '/type=bare et=600$/ { print $2 }' | uniq | paste -s -d ' '
}

test_processes_at_once_in_one_directory_keep_their_own_records() {
    build_solo
    ./solo a 3 wait &
    trap 'touch go' EXIT
    await_file solo.clog2.parts/0.0.clog2
    run ./solo b 5
    touch go
    wait $!
    assert_said 'wrote b.clog2;'
    assert_files solo go a.clog2 b.clog2
    assert_equal "$(clog2_print a.clog2 | grep -c 'bare et=600$')" 3
    assert_equal "$(clog2_print b.clog2 | grep -c 'bare et=600$')" 5
}

test_joined_logs_have_a_row_each_and_one_time_axis() {
    build_solo
    ./solo early 500
    ./solo late 500
    clog2_join late.clog2 early.clog2
    assert_equal "$(turns merged.clog2)" 'icomm=1 icomm=0'
    assert_equal "$(clog2_print merged.clog2 | grep -o 'wrank=[0-9]*' | sort -u | wc -l)" 2
}

test_a_killed_runs_parts_do_not_win_over_the_new_log() {
    build_solo
    mkdir out.clog2.parts
    touch out.clog2.parts/0.0.clog2
    ./solo out 1
    assert_files solo out.clog2
}

test_the_working_directory_need_not_be_writable() {
    build_solo
    mkdir tmp
    (export TMPDIR=$PWD/tmp && cd /proc && "$OLDPWD/solo" "$OLDPWD/out" 1)
    assert_files solo tmp out.clog2
}

test_a_bad_prefix_leaves_the_parts() {
    build_solo
    run ./solo absent/out 1
    assert_equal "$status $stdout" '0 3 solo.clog2'
    assert_said 'absent/out.clog2: cannot create it: .*tviewer solo.clog2.parts$'
    assert_files solo solo.clog2.parts{,/0.0.clog2}
}

test_a_limit_on_file_size_does_not_end_the_program() {
    build_solo
    run bash -c 'ulimit -Sf 100 && exec ./solo out 5000'
    assert_equal "$status" 0
    assert_matches "$stdout" '^[03] out.clog2$'
    assert_contains "$stderr" 'File too large'
}

run_tests "$@"
