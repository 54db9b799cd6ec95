#!/usr/bin/env bash
# MPE's logging calls in one process without MPI.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/recording.sh"
. "$ROOT/tests/support/mpe_logs.sh"

# build_solo [LIBRARY]
build_solo() {
    "${CC:-cc}" "${INSTRUMENTATION[@]}" -I"$BUILD/include" -L"$BUILD/lib" -o solo \
        "$ROOT/tests/programs/mpe_solo.c" -l"${1:-mpe_nompi}" -pthread
}

test_the_library_has_no_mpi_symbol_and_exports_only_mpe() {
    nm "$BUILD/lib/libmpe_nompi.a" >symbols
    assert_matches "$(<symbols)" ' T MPE_Init_log$'
    assert_lacks "$(<symbols)" MPI_
    assert_equal "$(awk '$2 ~ /^[A-Z]$/ && tolower($3) !~ /mpe_|asan/' symbols)" ''
}

test_results_before_during_and_after_the_log() {
    build_solo
    run ./solo phases
    assert_equal "$status" 0
    assert_equal "$stdout" '0: 4 4 4 4 4 4 4 4
finish 4
init 0
init 0
1: 0 0 0 0 0 0 0 0
finish 0
finish 0
2: 4 4 4 4 4 4 4 4
phases.clog2'
    assert_equal "$(echo ./*.clog2*)" './again.clog2 ./phases.clog2'
    assert_equal "$(drawn phases.clog2)" $'event Event 1\nmessage Arrow 1'
    assert_equal "$(drawn again.clog2)" 'second Event 1'
}

test_packed_info_is_shown() {
    build_solo
    run ./solo packing
    assert_equal "$stdout" $'5 32\n5 5 5 0'
    assert_contains "$(listing packing.clog2)" '-2 3 -70000 5000000000 beef 123456789a 1.5'
    assert_contains "$(listing packing.clog2)" '100.0 text'
}

test_a_short_string_is_not_read_past() {
    build_solo
    ./solo strings
    assert_matches "$(clog2_print strings.clog2 | tr -d '\0')" 'bytes=edge$'
    assert_matches "$(listing strings.clog2)" 'name=across,.*\]: *1 2'
    assert_equal "$(grep -ac shown strings.clog2) $(grep -ac secret strings.clog2)" '1 0'
}

test_threads_get_ids_and_timelines_of_their_own() {
    build_solo
    ./solo threads 2000 >ids
    assert_equal "$(sort -u ids | wc -l)" 12000
    assert_equal "$(awk '$1 < 600 || ($1 >= 5000 && $1 < 1000000)' ids)" ''
    assert_equal "$(drawn threads.clog2)" $'one State 1\nthree State 1\ntwo State 1'
    assert_contains "$(listing threads.clog2)" 'Process-Thread View'
}

test_logs_of_separate_processes_join() {
    build_solo
    ./solo left 2
    ./solo right 3
    clog2_join left.clog2 right.clog2
    assert_equal "$(drawn merged.clog2)" 'work State 5'
    assert_equal "$(listing merged.clog2 | sed -nE 's/.*Primitive.*, ([0-9]+)\).*/\1/p' | sort -u | wc -l)" 2
    need_jumpshot
    assert_equal "$(drawn_by_mpe merged.clog2)" 'work State 5'
}

# 32 MB of records go through a buffer of 256 kB.
test_memory_stays_within_the_buffer() {
    [[ -z $SANITIZER_FLAGS ]] || skip "the sanitizer's own memory would be measured"
    build_solo
    export CLOG_BLOCK_SIZE=65536 CLOG_BUFFERED_BLOCKS=4
    local short long
    short=$(./solo memory 1)
    long=$(./solo memory 500000)
    ((long - short <= 256 + 512)) || fail "it grew from $short kB to $long kB" # libc's pages vary
    clog2TOslog2 memory.clog2
    assert_equal "$(slog2print -c memory.slog2 | drawn_categories)" 'work State 500000'
}

test_a_bad_block_size_is_one_line_and_the_log_is_kept() {
    build_solo
    CLOG_BLOCK_SIZE=100 run ./solo small
    assert_equal "$status $(grep -c CLOG_BLOCK_SIZE stderr)" '0 1'
    assert_equal "$(drawn small.clog2)" 'work State 1'
}

test_a_log_that_cannot_be_written_is_a_result() {
    build_solo
    MPE_LOGFILE_PREFIX=missing/log run ./solo any
    assert_equal "$status $(wc -l <stderr)" '3 1'
    assert_contains "$stderr" missing/log
}

test_the_null_library_logs_nothing() {
    [[ -f $BUILD/lib/libmpe_nompi_null.a ]] || skip "needs libmpe_nompi_null.a, which was not built"
    build_solo mpe_nompi_null
    assert_succeeds ./solo packing
    assert_equal "$stdout" $'5 32\n5 5 5 0'
    assert_equal "$(find . -name '*.clog2*')" ''
}

run_tests "$@"
