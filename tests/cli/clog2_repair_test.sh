#!/usr/bin/env bash
. "$(dirname "$0")/clog2_logs.sh"

assert_left_alone() {
    cp "$1" copy
    chmod u+w copy
    assert_succeeds clog2_repair copy
    assert_contains "$stdout" 'is sound'
    cmp "$1" copy
}

test_a_sound_log_stays_as_it_is() {
    for kind in merged local; do
        rank_records 0 | make_log log $kind
        assert_left_alone log
        assert_contains "$stdout" 'GID=20-1.500000-host LID=1'
    done
}

test_the_sound_logs_of_the_corpus_stay_as_they_are() {
    need_corpus
    for log in "$CORPUS"/clog2/*.clog2; do
        [[ $log == */killed-* ]] || assert_left_alone "$log"
    done
}

test_a_killed_log_gets_an_end_a_table_and_names() {
    { rank_records 1 && printf '4 0 1 bare %s\n' 610 611 5002; } | make_log log killed 256
    chmod 640 log
    run clog2_print --names log
    grep '^ts=' stdout >before
    assert_succeeds clog2_repair log
    assert_contains "$stdout" 'with all 8 whole records'
    assert_contains "$stdout" 'user_stateID_count = 6'
    assert_contains "$stdout" 'user_solo_eventID_count = 3'
    assert_contains "$stdout" 'GID=21-1.500000-host LID=1 kind=IntraComm'
    assert_same_file <(records_of --names log | head -n -1) before
    assert_contains "$(records_of log | tail -n 1)" 'name=MPI_Waitall'
    assert_equal "$(stat -c %a log)" 640
    assert_left_alone log
}

test_a_lost_or_incomplete_table_is_made_again() {
    rank_records 0 | make_log whole
    head -c 2048 whole >lost
    head -c 1500 whole >short
    cp whole incomplete
    overwrite incomplete 2051 '\x01'
    for log in lost short incomplete; do
        assert_succeeds clog2_repair $log
        assert_contains "$stdout" 'completed the communicator table'
        cmp $log whole
    done
}

test_mpe_converts_a_mended_log() {
    need_corpus
    need_jumpshot
    head -c 100001 "$CORPUS/clog2/killed-rank1.clog2" >killed.clog2
    head -c 200001 "$CORPUS/clog2/halo4.clog2" >cut.clog2
    for name in killed cut; do
        assert_succeeds clog2_repair $name.clog2
        convert_with_mpe $name.clog2
        assert_contains "$(slog2print -c $name.slog2)" 'name=MPI_Waitall'
    done
}

test_a_failure_leaves_the_log_as_it_was() {
    rank_records 0 | make_log log killed
    cp log before
    assert_fails 'log: cannot write' without_room clog2_repair log
    cmp log before
    overwrite log 1188 '\x63'
    cp log before
    assert_fails 'log: offset 1168: no record has type 99' clog2_repair log
    cmp log before
}

test_a_wrong_block_size_is_not_taken_for_a_cut() {
    rank_records 0 | make_log log merged 200
    overwrite log "$(grep -abo 'block_size=' log | awk -F : '{ print $1 + 12 }')" 9
    cp log before
    assert_fails 'block_size seems to be wrong' clog2_repair log
    cmp log before
}

run_tests "$@"
