#!/usr/bin/env bash
# The recorder's core without MPI, through tests/programs/recorder_core.c.
. "$(dirname "$0")/../support/lib.sh"

PART=parts/0.0.clog2
PAGE=$(getconf PAGESIZE)

# The first case builds it for all.
build_core() {
    local source objects=()
    PATH=$ALL_RECORDS:$PATH
    [[ ! -x $ALL_RECORDS/recorder_core ]] || return 0
    for source in "$ROOT"/trace/record/*.c; do
        objects+=("$BUILD/pic/trace/record/$(basename "$source" .c).o")
    done
    "${CC:-cc}" -D_GNU_SOURCE -I"$ROOT" "${INSTRUMENTATION[@]}" -o "$ALL_RECORDS/recorder_core" \
        "$ROOT/tests/programs/recorder_core.c" "${objects[@]}" "$BUILD/pic/support.a" -pthread -lm
}

await() {
    for _ in $(seq 1000); do
        "$@" 2>/dev/null && return
        sleep 0.01
    done
    fail "never true: $*"
}

# records PART: of one that has no end, the printer says so.
records() {
    clog2_print "$1" 2>printer.err | grep -a '^ts=' || true
    assert_lacks "$(<printer.err)" damaged
}

# steps_in PART: their number, if times never fall and each count goes from 0 without a gap.
steps_in() {
    records "$1" | awk -F '[ =]+' '
        $2 < time { print "time falls: " $0; exit }
        { time = $2 }
        $10 == "msg" && $18 != next_tag && $18 != 0 { print "out of order: " $0; exit }
        $10 == "msg" { next_tag = $18 + 1; count++ }
        END { print count + 0 }'
}

# polls_in PART: a line for each poll or fold, in order: its event, communicator and calls.
polls_in() {
    od -An -v -tu4 --endian=big -w8 -j1024 "$1" | awk -v block=$((${CLOG_BLOCK_SIZE:-65536} / 8)) '
        BEGIN { split("3 17 16 8 4 8 6 5 9 9 4", words) }
        { high[NR - 1] = $1; low[NR - 1] = $2 }
        END {
            for (at = 0; (type = low[at + 2]) > 0; at += type == 1 ? block - at % block : words[type]) {
                event = high[at + 3]
                if ((type == 5 || type == 6) && event >= 603 && event % 2)
                    print event - 1, high[at + 1], type == 6 ? low[at + 4] : 1
            }
        }'
}

# folded LINE...: what those polls become, with equal lines counted.
folded() {
    printf '%s\n' "$@" | recorder_core script >/dev/null
    polls_in $PART | uniq -c | awk '{ $1 = $1; printf "%s%s", (NR > 1 ? ", " : ""), $0 }'
}

test_every_block_size_keeps_every_record() {
    build_core
    local size
    for size in 512x1 513x2 1000x3 4kx1 64kx128 3Mx1; do
        CLOG_BLOCK_SIZE=${size%x*} CLOG_BUFFERED_BLOCKS=${size#*x} assert_succeeds recorder_core steps 5000
        assert_contains "$stdout" '1 parts, whole'
        assert_equal "$(steps_in $PART)" 5000
        assert_succeeds clog2_print $PART
    done
    assert_matches "$stdout" 'tag=4999 sz=2147483647'
}

test_a_short_run_takes_little_room() {
    build_core
    recorder_core wait 10 >said &
    await grep -q waiting said
    (($(stat -c %s $PART) <= (PAGE > 16384 ? PAGE : 16384))) || fail "too much is reserved"
    touch go
    wait
    (($(stat -c %s $PART) < 70000)) || fail "too much is left"
}

test_mappings_stay_within_the_product() {
    build_core
    CLOG_BLOCK_SIZE=$PAGE CLOG_BUFFERED_BLOCKS=32 assert_succeeds recorder_core threads 3000
    (($(awk '/^mapped/ { print $2 }' stdout) <= 32 * PAGE)) || fail "$stdout"
    CLOG_BLOCK_SIZE=512 CLOG_BUFFERED_BLOCKS=1 assert_succeeds recorder_core steps 3000
    (($(awk '/^mapped/ { print $2 }' stdout) <= 2 * PAGE)) || fail "$stdout"
}

test_resident_memory_does_not_grow_with_the_run() {
    build_core
    local short long
    short=$(measure 1 recorder_core steps 10000)
    long=$(measure 1 recorder_core steps 300000)
    (($(stat -c %s $PART) > 40000000)) || fail "the part is too small to tell"
    ((${long#* } < ${short#* } + 1024)) || fail "from ${short#* } to ${long#* } KiB"
}

test_the_log_of_a_thread_that_ended_is_used_again() {
    build_core
    assert_succeeds recorder_core threads 500
    assert_contains "$stdout" '5 parts, whole'
    local thread
    for thread in 1 2 3 4; do
        assert_equal "$(steps_in parts/0.$thread.clog2)" 1500
        records parts/0.$thread.clog2 >listed
        assert_equal "$(grep -ac "thd=$thread type=comm et=InterCommCreate" listed)" 3
        assert_matches "$(<listed)" 'icomm=3 rank=2 .* et=send icomm=4 rank=1 '
    done
}

test_stopping_while_threads_record_leaves_whole_parts() {
    build_core
    assert_succeeds recorder_core stop 100
    local thread
    for thread in 1 2 3 4; do
        assert_succeeds clog2_print parts/0.$thread.clog2
        (($(steps_in parts/0.$thread.clog2) > 100)) || fail "thread $thread lost steps"
    done
}

test_a_forked_child_records_nothing() {
    build_core
    assert_succeeds recorder_core fork 1000
    assert_equal "$(steps_in $PART)" 2
}

test_the_program_may_close_descriptors_and_change_directory() {
    build_core
    assert_succeeds recorder_core upheaval 2000
    assert_equal "$(steps_in $PART)" 2000
    assert_equal "$(stat -c %s own)" 0
}

test_a_second_log_may_follow_the_first() {
    build_core
    assert_succeeds recorder_core twice 300
    assert_equal "$(steps_in earlier/0.0.clog2) $(steps_in $PART)" '300 300'
}

test_a_pause_drops_events_but_not_communicators() {
    build_core
    assert_succeeds recorder_core pause
    assert_equal "$(steps_in $PART) $(polls_in $PART)" '1 '
    assert_equal "$(records $PART | grep -ac 'IntraCommCreate\|CommFree')" 2
}

test_the_clock_follows_the_monotonic_one() {
    build_core
    assert_succeeds recorder_core clocks 500000
}

test_polls_fold_by_the_rule() {
    build_core
    export CLOG_BLOCK_SIZE
    for CLOG_BLOCK_SIZE in 512 65536; do
        assert_equal "$(folded '1 0 0 1')" '1 602 0 1'
        assert_equal "$(folded '15 0 0 1')" '15 602 0 1'
        assert_equal "$(folded '16 0 0 1')" '1 604 0 16'
        assert_equal "$(folded '1000 0 0 9.9' '1 0 0 10.1' '19 0 0 1')" '1 604 0 1000, 1 604 0 20'
        assert_equal "$(folded '40 0 0 10.1')" '40 602 0 1'
        assert_equal "$(folded '20 0 0 1' '7 1 0 1' '30 0 1 1')" '1 604 0 20, 7 606 0 1, 1 604 2 30'
    done
    assert_equal "$(MPILOG_ALL_POLLS=yes folded '100 0 0 1')" '100 602 0 1'
}

test_a_fold_has_its_span_and_the_time_inside() {
    build_core
    folded '100 0 0 3' >/dev/null
    assert_succeeds clog2TOslog2 -o folded.slog2 $PART
    assert_succeeds slog2print folded.slog2
    assert_matches "$stdout" 'TimeBBox\((3\.0*|2\.9999)[0-9]*E-6,(4\.0*|3\.9999)[0-9]*E-4\).*calls=100, inside=(1\.0|9\.9999)'
}

test_polls_on_several_communicators_fold_on_the_world() {
    build_core
    assert_equal "$(folded '20 0 1 1' '1 0 2 1' '20 0 1 1')" '1 604 0 41'
    assert_equal "$(folded '3 0 1 1' '2 0 2 1')" '3 602 2 1, 2 602 3 1'
}

# A poll that is being recorded may be in the part and not yet in the count, and a short run may be
# in the midst of being rewritten.
test_a_kill_at_any_instant_keeps_the_polls() {
    build_core
    export CLOG_BLOCK_SIZE=1024 CLOG_BUFFERED_BLOCKS=8
    RANDOM=6
    local length child count kept
    for length in 0 0 0 0 0 1 2 7 7 15 16 17 40 40; do
        rm -f count
        recorder_core poll $length &
        child=$!
        await test -s count
        sleep "0.0$((RANDOM % 3))$((RANDOM % 10))"
        kill -KILL $child
        wait $child || true
        count=$(od -An -td8 count)
        kept=$(polls_in $PART | awk '{ sum += $3 } END { printf "%d", sum }')
        ((kept <= count + 1 && kept >= count - (length > 0 ? 15 : 0))) || fail "$kept of $count"
        assert_matches "$(steps_in $PART)" '^[0-9]+$'
    done
}

has_beaten_after() {
    od -An -tf8 --endian=big -j1016 -N8 $PART | awk -v least="$1" '$1 > least' | grep -q .
}

test_the_heartbeat_goes_on_in_a_hang_and_takes_no_signal() {
    build_core
    recorder_core hang &
    child=$!
    trap 'kill -KILL $child' EXIT
    await has_beaten_after 0.25
    kill -0 $child
}

test_slow_moves_are_states_unless_turned_off() {
    build_core
    need_command strace
    local slowly=(strace -o /dev/null -e inject=pwrite64:delay_exit=2000)
    "${slowly[@]}" true || skip "cannot trace here"
    export ASAN_OPTIONS=detect_leaks=0
    assert_succeeds "${slowly[@]}" recorder_core steps 1000
    assert_equal "$(steps_in $PART)" 1000
    assert_matches "$(records $PART)" 's_et=560 .*name=CLOG_Buffer_write2disk'
    assert_matches "$(records $PART)" 'bare et=561'
    MPE_LOG_OVERHEAD=no assert_succeeds "${slowly[@]}" recorder_core steps 1000
    assert_lacks "$(records $PART)" et=560
}

test_a_file_size_limit_gives_one_line_for_all_ranks() {
    build_core
    local rank
    for rank in 0 1 2; do
        (ulimit -Sf 99 && RANK=$rank exec recorder_core wait 5000) >said.$rank 2>>complaints &
    done
    for rank in 0 1 2; do await grep -q waiting said.$rank; done
    touch go
    wait
    assert_equal "$(cat said.* | grep -c '1 parts, cut')" 3
    assert_equal "$(wc -l <complaints)" 1
    assert_matches "$(<complaints)" '^mpilog: .*\.0\.clog2: File too large; .*ulimit -f'
    (($(steps_in $PART) > 650)) || fail "the room was not used"
}

test_no_room_at_all_is_no_signal() {
    build_core
    assert_equal "$( (ulimit -Sf 0 && exec recorder_core steps 10 2>complaints) | tail -1)" '0 parts, cut'
    assert_equal "$(ls parts)" ''
}

test_a_full_disk_gives_one_line() {
    build_core
    mkdir parts
    unshare -rm mount -t tmpfs none parts 2>/dev/null || skip "cannot mount a tmpfs"
    run unshare -rm sh -c 'mount -t tmpfs -o size=256k none parts &&
        recorder_core steps 5000 && cp parts/0.0.clog2 .'
    assert_equal "$status $(wc -l <stderr)" '0 1'
    assert_contains "$stderr" 'No space left on device'
    assert_contains "$stdout" '1 parts, cut'
    (($(steps_in 0.0.clog2) > 500)) || fail "what came before is lost"
}

test_settings_are_read_in_any_case() {
    build_core
    assert_succeeds recorder_core settings
    assert_contains "$stdout" 'output= blocks=65536x128 sync=0,0 all_polls=0 deletes=1 overhead=1'
    assert_succeeds env CLOG_BLOCK_SIZE=8K CLOG_BUFFERED_BLOCKS=3 MPE_CLOCKS_SYNC=False \
        MPE_SYNC_ALGORITHM=bitree MPE_SYNC_FREQUENCY=5 MPILOG_ALL_POLLS=YES MPE_DELETE_LOCALFILE=no \
        MPE_LOG_OVERHEAD= MPE_LOGFILE_PREFIX='é b' recorder_core settings
    assert_contains "$stdout" 'output=é b blocks=8192x3 sync=1,5 all_polls=1 deletes=0 overhead=1'
    assert_succeeds env MPE_LOGFILE_PREFIX=a MPILOG_OUTPUT=b recorder_core settings
    assert_contains "$stdout" 'output=b '
}

test_bad_settings_give_one_line_and_the_default() {
    build_core
    local size
    for size in 511 0 -4096 large 64x 1e6 2048m 99999999999999999999 $'5\n12'; do
        CLOG_BLOCK_SIZE=$size MPE_LOG_OVERHEAD=perhaps run recorder_core settings
        assert_equal "$status $(wc -l <stderr)" '0 1'
        assert_matches "$stderr" '^mpilog: CLOG_BLOCK_SIZE=.* from 512 .* 65536 is used; MPE_LOG_OVERHEAD=perhaps'
        assert_matches "$stdout" 'blocks=65536x128 .* overhead=1'
    done
    MPE_SYNC_ALGORITHM=ring run recorder_core settings
    assert_matches "$stderr" '^mpilog: MPE_SYNC_ALGORITHM=ring.* SEQ, BITREE or ALTNGBR'
}

run_tests "$@"
