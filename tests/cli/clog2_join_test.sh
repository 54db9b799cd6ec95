#!/usr/bin/env bash
. "$(dirname "$0")/clog2_logs.sh"

test_local_logs_merge_by_time_with_shared_communicators() {
    rank_records 0 | make_log a local
    { echo '0 0 1 shift -0.25' && rank_records 1; } | make_log b local 4096
    assert_succeeds clog2_join a b
    assert_succeeds clog2_print merged.clog2
    assert_contains "$stdout" $'is_big_endian = TRUE\nis_finalized = TRUE'
    assert_contains "$stdout" 'block_size = 4096'
    assert_equal "$(grep -o '^GID=.. *\|LID=.' stdout | xargs)" 'GID=11 LID=0 GID=20 LID=1 GID=21 LID=2'
    assert_contains "$stdout" 'et=CommSelfCreate  icomm=2 rank=0 wrank=1'
    assert_contains "$stdout" 'ts=1.850000 icomm=0 rank=1 thd=0 type=msg  et=recv icomm=0 rank=0'
    records_of merged.clog2 | cut -c 4- | sort -scg -k 1,1
    assert_equal "$(records_of merged.clog2 | wc -l)" 11
}

test_on_a_tie_the_current_file_goes_on() {
    printf '%s 0 0 bare %s\n' 1 1 2 4 | make_log a
    printf '%s 0 1 bare %s\n' 1 2 2 3 | make_log b
    clog2_join a b
    assert_equal "$(records_of merged.clog2 | sed 's/.*=//' | xargs)" '1 2 3 4'
}

test_different_worlds_stay_apart() {
    printf '%s\n' '0 0 0 comm 0 0 0 0 11' '1 0 0 send 1 7 8' '3 0 0 state 600 601 parent' | make_log a
    printf '%s\n' '0 0 0 comm 0 0 0 0 12' '2 0 0 send 1 7 8' '4 0 0 state 600 601 child' | make_log b
    run clog2_join -o 'both é.clog2' a b
    assert_equal "$status" 0
    assert_matches "$stderr" 'warning: b: calls event 600 "child", which was "parent"'
    assert_contains "$(records_of 'both é.clog2')" 'ts=2.000000 icomm=1 rank=0 thd=0 type=msg  et=send icomm=1'
}

test_an_intercommunicator_becomes_its_two_groups() {
    for side in 0 1; do
        make_log "side$side" local <<END
0 0 0 comm 0 0 0 0 1$side
0 0 0 comm 1000 1 0 0 50
0 0 0 comm 101 2 0 0 1$side
0 0 0 comm 102 3 0 0 1$((1 - side))
1 1 0 send 0 $side 8
END
    done
    clog2_join side0 side1
    assert_equal "$(records_of merged.clog2 | grep msg | sort)" \
        'ts=1.000000 icomm=0 rank=0 thd=0 type=msg  et=send icomm=2 rank=0 tag=0 sz=8
ts=1.000000 icomm=2 rank=0 thd=0 type=msg  et=send icomm=0 rank=0 tag=1 sz=8'
}

test_killed_logs_join_like_whole_ones_and_get_names() {
    for rank in 0 1; do
        rank_records $rank | make_log whole$rank local
        rank_records $rank | make_log killed$rank killed
    done
    touch killed2
    clog2_join -o whole.clog2 whole?
    run clog2_join killed?
    assert_equal "$status" 0
    assert_matches "$stderr" 'warning: 3 logs have no end'
    assert_same_file <(clog2_print merged.clog2 | head -n -1) <(clog2_print whole.clog2)
    assert_matches "$(records_of merged.clog2 | tail -n 1)" 's_et=212 e_et=213 .*name=MPI_Waitall'
}

test_mpe_converts_the_joined_logs_of_a_killed_run() {
    need_corpus
    need_jumpshot
    clog2_join "$CORPUS"/clog2/killed-rank?.clog2
    convert_with_mpe merged.clog2
    assert_contains "$stdout" 'Number of Drawables = 3678'
    assert_contains "$(slog2print -c merged.slog2)" 'name=MPI_Waitall'
}

test_mpe_converts_two_worlds_to_the_sum_of_their_drawables() {
    need_corpus
    need_jumpshot
    clog2_join "$CORPUS"/clog2/{halo4,threads}.clog2
    convert_with_mpe merged.clog2
    assert_contains "$stdout" "Number of Drawables = $((3672 + 1136))"
}

test_a_failure_leaves_the_older_output() {
    rank_records 0 | make_log a
    rank_records 1 | make_log bad
    overwrite bad 1191 '\x63'
    echo older >merged.clog2
    assert_fails '^clog2_join: bad: offset 1168: no record has type' clog2_join a bad
    assert_fails 'absent: No such file' clog2_join a absent
    assert_fails 'merged.clog2: cannot write' without_room clog2_join a
    assert_fails '\./a: is the same file as a' clog2_join a ./a
    cp "$DEMO_TRACE" run.slog2
    assert_fails 'run.slog2: is an SLOG2 trace, which the output would' clog2_join -o run.slog2 a
    assert_fails 'merged.clog2: is the output too' clog2_join a merged.clog2
    assert_equal "$(cat merged.clog2 && find . -name '*.part')" older
}

run_tests "$@"
