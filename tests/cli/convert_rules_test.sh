#!/usr/bin/env bash
# How traceTOslog2 pairs events, folds and drops, and what it says.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/drawables.sh"

test_a_state_nested_in_itself_closes_innermost_first() {
    printf '%s\n' '1 0 enter f' '2 0 enter f' '3 0 leave f' '5 0 leave f' | make_clog2 run.clog2
    assert_succeeds clog2TOslog2 run.clog2
    assert_equal "$(drawables run.slog2)" $'f 1 5 0\nf 2 3 0'
    assert_equal "$(self_time run.slog2 f)" 4
}

test_states_that_overlap_keep_their_own_ends() {
    printf '%s\n' '1 0 enter a' '2 0 enter b' '4 0 leave a' '7 0 leave b' | make_clog2 run.clog2
    assert_succeeds clog2TOslog2 run.clog2
    assert_equal "$(drawables run.slog2)" $'a 1 4 0\nb 2 7 0'
    assert_equal "$(self_time run.slog2 a) $(self_time run.slog2 b)" '1 5'
}

test_the_summary_counts_what_was_odd() {
    make_clog2 run.clog2 <<'LOG'
1 1 receive 0 7 0
2 0 send 1 7 512
3 0 leave stray
4 0 enter MPI_Ssend
5 0 send 1 9 64
6 1 enter work
7 1 leave work
LOG
    assert_succeeds traceTOslog2 run.clog2
    assert_equal "$(drawables run.slog2)" 'message 1 2 0>1 msg_tag=7, msg_size=512
MPI_Ssend (unfinished) 4 7 0 peer=1, tag=9
work 6 7 1'
    assert_equal "$(grep -A20 '^Number of Drawables' stdout | grep -v 'timeElapsed\|ByteSize\|^Wrote run.slog2, ')" \
        'Number of Drawables = 3
Number of Unmatched Events = 2
Messages received before they were sent: 1
States that never ended, kept as NAME (unfinished): 1
Skipped sends without a receive: 1
Skipped ends without a start: 1'
    assert_equal "$(head -n 13 stdout)" "$(slog2print -c run.slog2 | head -n 13)"
    assert_sound run.slog2
}

test_a_fold_without_its_end_is_no_unfinished_call() {
    make_clog2 run.clog2 <<'LOG'
1 0 poll MPI_Test
2 0 fold MPI_Test 500 0.25
3 0 poll MPI_Test
LOG
    assert_succeeds traceTOslog2 run.clog2
    assert_equal "$(drawables run.slog2)" 'MPI_Test (polling) 1 2 0 calls=500, inside=0.25'
}

polling_run() {
    echo '0 0 enter main'
    polls 0 100 50
    echo $'0.000300 0 enter work\n0.000305 0 leave work'
    polls 0 306 20
    polls 0 400 15
    echo $'0.000430 0 enter MPI_Test\n0.000430 1 send 0 1 8\n0.000431 0 receive 1 1 8\n0.000432 0 leave MPI_Test'
    echo '0.001 0 leave main'
}

assert_folded() {
    assert_equal "$(drawables "$1" | sed 's/, inside=.*//' | awk '{ $1 = $1 } 1' | grep -v '^MPI_Test 0')" \
        'main 0 0.001 0
MPI_Test (polling) 0.0001 0.000199 0 calls=50
work 0.0003 0.000305 0
MPI_Test (polling) 0.000306 0.000345 0 calls=20
message 0.00043 0.000431 1>0 msg_tag=1, msg_size=8'
    # Fifteen are too few, and the one that succeeded is no part of their run.
    assert_equal "$(drawables "$1" | grep -c '^MPI_Test 0')" 16
    assert_matches "$(drawables "$1")" 'calls=50, inside=(4.99999|5.0)[0-9]*E-5'
    assert_equal "$(self_time "$1" main)" 0.00084
    assert_sound "$1"
}

test_the_converter_and_the_filter_fold_alike() {
    polling_run | make_clog2 run.clog2
    assert_succeeds clog2TOslog2 --fold-polls -o direct.slog2 run.clog2
    assert_folded direct.slog2
    assert_succeeds clog2TOslog2 run.clog2
    assert_contains "$stdout" 'Number of Drawables = 89'
    assert_succeeds slog2filter --fold-polls -o filtered.slog2 run.slog2
    assert_folded filtered.slog2
    assert_succeeds slog2filter --fold-polls -o again.slog2 filtered.slog2
    assert_folded again.slog2
}

test_a_fold_is_cut_and_dropped_like_its_polls() {
    polling_run | make_clog2 run.clog2
    clog2TOslog2 -q --fold-polls run.clog2
    assert_succeeds slog2filter --time 0..149.5us -o part.slog2 run.slog2
    assert_contains "$(drawables part.slog2)" 'MPI_Test (polling) 0.0001 0.0001495 0 calls=25,'
    assert_succeeds slog2filter --drop test -o part.slog2 run.slog2
    assert_lacks "$(drawables part.slog2)" MPI_Test
}

test_zeros_in_the_middle_of_a_log_are_damage_and_not_its_end() {
    make_halo_clog2 4 200 run.clog2 >/dev/null
    dd if=/dev/zero of=run.clog2 bs=4096 seek=10 count=1 conv=notrunc status=none
    cp run.clog2 before.clog2
    assert_fails 'run.clog2: offset 40[0-9]{3}: the log seems to end here' clog2TOslog2 run.clog2
    assert_fails 'the log seems to end here' clog2_repair run.clog2
    assert_same_file run.clog2 before.clog2
}

test_an_empty_log_may_come_first_and_no_log_is_overwritten() {
    : >rank0.clog2
    printf '%s\n' '1 0 enter a' '2 0 leave a' | make_clog2 rank1.clog2
    assert_succeeds clog2TOslog2 rank0.clog2 rank1.clog2
    assert_equal "$(drawables rank.slog2)" 'a 1 2 0'
    cp rank1.clog2 rank2.clog2
    assert_fails 'rank1.clog2: is a log, which the output would replace' clog2TOslog2 -o rank[12].clog2
    assert_same_file rank1.clog2 rank2.clog2
}

test_a_text_log_folds_too() {
    {
        echo 'Category[ index=1 name=MPI_Iprobe topo=State color=(255,0,0,255,true) width=1 ]'
        awk 'BEGIN { for (i = 0; i < 80; i += 2) printf "Primitive[ TimeBBox(%de-6,%de-6) Category=1 (%de-6, 3) (%de-6, 3) ]\n", i, i + 1, i, i + 1 }'
    } >run.txt
    assert_succeeds textlogTOslog2 --fold-polls run.txt
    assert_contains "$stdout" 'Number of Drawables = 1'
    assert_contains "$(drawables run.slog2)" 'MPI_Iprobe (polling) 0 7.9e-05 3 calls=40'
}

test_a_million_polls_shrink_and_keep_their_count() {
    # Every 2,500 polls the system takes the processor away for a while.
    for i in {0..399}; do polls 0 $((i * 5100)) 2500; done | make_clog2 run.clog2
    assert_succeeds clog2TOslog2 run.clog2
    assert_contains "$stdout" "Polls are 100% of the drawables. For a smaller file, use --fold-polls, or --drop 'MPI_Test'."
    assert_succeeds clog2TOslog2 --fold-polls -o small.slog2 run.clog2
    assert_lacks "$stdout" 'Polls are'
    (($(stat -c %s run.slog2) > 500 * $(stat -c %s small.slog2))) || fail "$(ls -l)"
    assert_equal "$(drawables small.slog2 | awk -F'calls=|,' '{ sum += $2 } END { print sum }')" 1000000
}

test_a_dropped_state_leaves_its_time_to_its_parent() {
    polling_run | make_clog2 run.clog2
    assert_succeeds clog2TOslog2 --drop 'mpi_test*' --drop message run.clog2
    assert_contains "$stdout" 'Drawables dropped as asked: 87'
    assert_equal "$(drawables run.slog2)" $'main 0 0.001 0\nwork 0.0003 0.000305 0'
    assert_equal "$(self_time run.slog2 main)" 0.000995
    assert_fails 'run.clog2: there is no state, event or message' clog2TOslog2 --drop '*' run.clog2
}

test_an_empty_log_is_said_to_hold_nothing() {
    make_clog2 run.clog2 </dev/null
    assert_fails 'run.clog2: the log holds no state, event or message' clog2TOslog2 run.clog2
    [[ ! -e run.slog2 ]]
}

test_disorder_is_sorted_reported_or_refused() {
    printf '%s\n' '5 0 enter a' '6 0 leave a' '1 1 enter a' '2 1 leave a' | make_clog2 run.clog2
    assert_fails 'run.clog2: a drawable ends at 2 s, before the previous one at 6 s' clog2TOslog2 -tc run.clog2
    [[ ! -e run.slog2 ]] || fail 'an output was left'
    run clog2TOslog2 -tcc -ls 1 run.clog2
    assert_equal "$status $(wc -l <stderr)" '0 1'
    assert_equal "$(drawables run.slog2)" $'a 1 2 1\na 5 6 0'
    assert_sound run.slog2
}

test_the_tree_takes_its_shape_from_the_flags_or_from_the_ranks() {
    make_halo_clog2 256 20 run.clog2 >/dev/null
    assert_succeeds clog2TOslog2 -nc 4 -ls 128K run.clog2
    assert_contains "$stdout" $'NumOfChildrenPerNode = 4\nTreeLeafByteSize = 131072'
    assert_succeeds clog2TOslog2 run.clog2
    assert_matches "$stdout" '^TreeLeafByteSize = [67][0-9]{5}$'
    (($(stat -c %s run.slog2) < 60 * 256 * 182)) || fail "over 60 bytes a drawable: $(ls -l)"
    assert_fails 'give a number of children from 2' clog2TOslog2 -nc 1 run.clog2
    assert_fails 'give a size' clog2TOslog2 -ls 64kb run.clog2
    assert_fails '-z is not an option' clog2TOslog2 -z run.clog2
}

test_the_output_is_named_after_the_input() {
    printf '%s\n' '1 0 enter a' '2 0 leave a' | make_clog2 'my rün.CLOG2'
    cp 'my rün.CLOG2' run.bin
    cp run.bin run.slog2
    clog2TOslog2 -q 'my rün.CLOG2'
    clog2TOslog2 -q run.bin
    assert_same_file 'my rün.slog2' run.bin.slog2
    assert_fails 'run.slog2: is the output too' clog2TOslog2 run.slog2 -o ./run.slog2
    assert_fails 'is an SLOG2 trace, not a log; open it with tviewer' clog2TOslog2 run.bin.slog2
    assert_fails 'no/out.slog2: cannot create it: No such file' clog2TOslog2 run.bin -o no/out.slog2
    assert_fails 'is a pipe or a device' clog2TOslog2 run.bin -o /dev/null
}

run_tests "$@"
