#!/usr/bin/env bash
# The commands on the parts of a job that has not merged them. make_clog2 makes those.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/figures.sh"

DEADLOCK='deadlock Deadlock: rank 0 in MPI_Recv and rank 1 in MPI_Recv wait for each other'

# deadlock LOG [RANKS]: after one message, ranks 0 and 1 wait for each other.
deadlock() {
    make_clog2 "$1" "${2:-2}" <<'LOG'
1 0 await MPI_Send 1 5
1 0 send 1 5 64
2 0 leave MPI_Send
1 1 await MPI_Recv 0 5
3 1 receive 0 5 64
3 1 leave MPI_Recv
4 0 await MPI_Recv 1 7
5 1 await MPI_Recv 0 8
9 0 alive
8 1 alive
LOG
}

older_log() {
    printf '0 0 enter old\n1 0 leave old\n' | make_clog2 "$1"
}

# Whole seconds, of the last summary.
span() {
    printf '%.0f' "$(figures efficiencies span_s)"
}

first_finding() {
    analyse summary "$1"
    figures findings kind finding | sed -n 1p
}

test_the_viewer_shows_a_deadlock_under_every_name() {
    deadlock 'my äpp.clog2'
    cp -r 'my äpp.clog2.parts' saved
    for name in 'my äpp.clog2' 'my äpp.clog2.parts' 'my äpp.clog2.parts/' saved/ saved/.; do
        assert_equal "$(first_finding "$name")" "$DEADLOCK"
    done
    assert_equal "$(figures stops ranks category first_start_s waits_for)" \
        $'0 MPI_Recv 4 rank 1\n1 MPI_Recv 5 rank 0'
    assert_equal "$(printf '%s\n' ./*.slog2 ./*.clog2*)" \
        $'./my äpp.slog2\n./saved.slog2\n./my äpp.clog2.parts'
}

test_unfinished_calls_last_until_the_heartbeat_and_only_they_show_a_peer() {
    deadlock app.clog2
    run clog2TOslog2 app.clog2
    assert_equal "$status $stderr" \
        '0 clog2TOslog2: reading app.clog2.parts, of a job that died or still runs'
    run slog2print app.slog2
    assert_matches "$stdout" 'TimeBBox\(4.0,9.0\).*peer=1, tag=7'
    assert_matches "$stdout" 'TimeBBox\(5.0,9.0\).*peer=0, tag=8'
    assert_equal "$(grep -ac 'mpilog waits' app.slog2 || true)" 0
    assert_equal "$(grep -c 'Primitive.*last seen alive' stdout)" 2
}

test_parts_win_over_an_older_log_until_they_are_gone() {
    older_log app.clog2
    assert_contains "$(tviewer app.clog2 --report stats)" old
    deadlock app.clog2
    run tviewer app.clog2 --report summary
    assert_contains "$stdout" Deadlock
    assert_matches "$stderr" '^tviewer: reading app.clog2.parts, .* not the older app.clog2$'
    rm app.clog2.parts/*
    assert_succeeds tviewer app.clog2 --report stats
    assert_contains "$stdout" old
    rm app.clog2
    assert_fails 'app.clog2.parts: holds no parts' tviewer app.clog2
}

test_a_log_merged_from_the_parts_is_not_called_older() {
    deadlock app.clog2
    run clog2_repair app.clog2
    run tviewer app.clog2
    assert_matches "$stderr" 'and not app.clog2$'
}

test_all_the_parts_by_name_are_the_job_too() {
    deadlock app.clog2 12
    run clog2_join -o whole.clog2 app.clog2
    run clog2_join -o listed.clog2 app.clog2.parts/*
    assert_same_file listed.clog2 whole.clog2
    (cd app.clog2.parts && run clog2TOslog2 -o ../listed.slog2 ./*.clog2)
    assert_equal "$(first_finding listed.slog2) $(span)" "$(first_finding whole.clog2) 8"
    assert_fails '7.0.clog2: No such file' clog2_join app.clog2.parts/{0,7}.0.clog2
    assert_fails 'is the same file' clog2_join app.clog2.parts/{0,0}.0.clog2
    touch app.clog2.parts/5.0.clog2
    run clog2_join -o two.clog2 app.clog2.parts/[01].0.clog2
    assert_matches "$status $stderr" '^0 clog2_join: warning: 2 logs have no end'
}

test_the_first_screen_and_the_reports_say_that_the_run_was_cut_short() {
    deadlock app.clog2
    run tviewer app.clog2
    assert_contains "$stdout" 'The run was cut short, or still runs. Press 1'
    run tviewer app.clog2 --report messages
    assert_contains "$stdout" 'cut short, or still runs: this counts only what was logged'
    run tviewer app.clog2 --report messages --time ..2s
    assert_equal "$status $(grep -c 'cut short' stdout || true)" '0 0'
}

test_a_change_that_leaves_size_and_times_alone_is_seen() {
    deadlock app.clog2
    analyse summary app.clog2
    assert_equal "$(span)" 8
    cp -p app.clog2.parts/0.0.clog2 before
    overwrite app.clog2.parts/0.0.clog2 1016 '\x40\x35' # the heartbeat is at 21 s
    touch -r before app.clog2.parts/0.0.clog2
    analyse summary app.clog2
    assert_equal "$(span)" 20
}

test_missing_and_unwritten_parts_are_asked_for() {
    deadlock app.clog2 5
    : >app.clog2.parts/2.0.clog2
    truncate -s 64k app.clog2.parts/3.0.clog2
    run traceTOslog2 app.clog2.parts/
    assert_matches "$stderr" 'no parts of 3 of the 5 ranks, first of rank 2; .*MPE_TMPDIR, copy'
    assert_matches "$stdout" 'to be copied from MPE_TMPDIR: 3'
    assert_equal "$(first_finding app.slog2)" "$DEADLOCK"
}

test_a_damaged_part_gives_what_comes_before() {
    deadlock app.clog2
    overwrite app.clog2.parts/1.0.clog2 $((1024 + 512 + 20)) '\xff'
    run traceTOslog2 app.clog2
    assert_equal "$status" 0
    assert_matches "$stderr" 'warning: .*1.0.clog2: damaged after offset'
    overwrite app.clog2.parts/1.0.clog2 0 'text'
    assert_fails '1.0.clog2: is not a CLOG2 log' traceTOslog2 app.clog2
}

test_join_and_repair_make_the_same_whole_log() {
    deadlock app.clog2
    older_log app.clog2
    clog2_join -o joined.clog2 app.clog2
    run clog2_repair app.clog2
    assert_matches "$stdout" '^Merged [0-9]+ records of 2 parts into app.clog2'
    cmp app.clog2 joined.clog2
    clog2_print app.clog2 | grep '^ts=' >of_parts
    rm -r app.clog2.parts
    assert_succeeds clog2_print app.clog2
    assert_same_file <(grep '^ts=' stdout) of_parts
    assert_contains "$(clog2_repair app.clog2)" 'The log is sound'
    assert_equal "$(first_finding app.clog2)" "$DEADLOCK"
    assert_equal "$(span)" 8
}

test_mpe_converts_the_joined_parts() {
    need_jumpshot
    deadlock app.clog2
    clog2_join app.clog2
    run java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" merged.clog2
    assert_contains "$stdout" 'Number of Drawables = 5'
}

test_print_names_the_events_and_the_peers() {
    deadlock app.clog2
    run clog2_print --names --fold-polls app.clog2
    assert_equal "$status" 0
    assert_matches "$stdout" '^ts=4.0+ icomm=0 rank=0 .*bytes=\(peer=1, tag=7\) # MPI_Recv start$'
    assert_matches "$(tail -n 1 stdout)" '^ts=9.0+ icomm=0 rank=0 .* # last seen alive$'
}

test_a_recorded_fold_counts_in_full_however_it_is_converted() {
    cat >polls.txt <<'LOG'
1 0 poll MPI_Test
3 0 fold MPI_Test 6141049 1.5
3.1 0 alive
LOG
    make_clog2 parts.clog2 1 <polls.txt
    head -n 2 polls.txt | make_clog2 merged.clog2
    traceTOslog2 -q --fold-polls -o again.slog2 parts.clog2
    for log in parts.clog2 merged.clog2 again.slog2; do
        analyse stats $log
        assert_contains "$(figures categories category calls)" 'MPI_Test 6141049'
    done
    assert_equal "$(first_finding parts.clog2)" \
        'cut short The run was cut short: rank 0 was polling with MPI_Test'
    assert_equal "$(figures stops category status)" 'MPI_Test polling'
    slog2filter -q --time 1..2 -o half.slog2 parts.slog2
    assert_contains "$(slog2print half.slog2)" 'calls=3070525,'
}

test_a_cut_is_told_although_no_call_is_unfinished() {
    printf '1 0 poll MPI_Test\n2 0 fold MPI_Test 50 0.5\n60 0 alive\n' | make_clog2 app.clog2 1
    assert_matches "$(first_finding app.clog2)" '^cut short .*no rank here is stuck in a call'
    assert_equal "$(figures stops status)" returned
}

test_a_message_on_its_way_is_no_deadlock() {
    make_clog2 app.clog2 2 <<'LOG'
1 1 await MPI_Recv 0 5
2 0 enter MPI_Send
2 0 send 1 5 64
3 0 leave MPI_Send
4 0 await MPI_Recv 1 5
LOG
    assert_matches "$(first_finding app.clog2)" '^cut short .*rank 0 in MPI_Recv waits for rank 1'
}

test_thousands_of_parts_within_few_descriptors() {
    awk 'BEGIN { for (i = 0; i < 3000; i++) print 1, i, "await MPI_Recv", (i + 1) % 3000, 0 }' |
        make_clog2 app.clog2 3000
    ulimit -n 64
    assert_contains "$(first_finding app.clog2)" '3000 ranks each wait for the next'
}

run_tests "$@"
