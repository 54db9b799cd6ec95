#!/usr/bin/env bash
# Correcting the clocks of CLOG2 logs, with mpicsync and with traceTOslog2 --sync.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/mpi.sh"
. "$ROOT/tests/support/drawables.sh"

# backward CONVERTER_ARGUMENT...: how many arrows of the result run backwards.
backward() {
    traceTOslog2 -o out.slog2 "$@" | awk -F': ' '/^Messages received before/ { count = $2 } END { print count + 0 }'
}

test_the_simulators_clocks_are_recovered() {
    need_mpi mpicsync
    local seed
    for seed in 1 2 3; do
        make_halo_clog2 16 2000 run.clog2 $seed skew >truth.json
        (($(backward run.clog2) > 1000)) || fail 'the clocks were not skewed'
        assert_equal "$(backward --sync run.clog2)" 0
        assert_succeeds mpicsync run.clog2
        assert_equal "$(jq -r '.clocks[] | "\(.offset_s) \(.drift)"' truth.json | awk '
            NR == FNR { offset[NR - 1] = -$1 / (1 + $2); rate[NR - 1] = 1 / (1 + $2); next }
            $2 ~ /\./ && NF == 5 { good += ($2 - offset[$1]) ^ 2 <= $3 ^ 2 && ($4 - rate[$1]) ^ 2 <= $5 ^ 2 && $3 < 2e-4 }
            END { print good }' - stdout)" 16
        assert_equal "$(backward -tc run.clog2)" 0
    done
    assert_contains "$(mpicsync run.clog2)" 'nothing was rewritten'
}

test_the_real_log_loses_its_backward_arrows() {
    need_mpi mpicsync
    need_corpus
    cp --no-preserve=mode "$CORPUS"/clog2/{halo4,killed-rank?}.clog2 .
    assert_equal "$(backward halo4.clog2) $(backward --sync halo4.clog2)" '94 0'
    assert_succeeds on_processes 2 mpicsync 'halo[4].clog2' 'killed-rank*.clog2'
    assert_equal "$(backward -tc halo4.clog2)" 0
    assert_equal "$(drawables out.slog2 | wc -l)" 3672
    assert_equal "$(backward killed-rank?.clog2)" 0
    assert_contains "$(drawables out.slog2)" 'message '
}

test_mpes_converter_reads_the_rewritten_log() {
    need_mpi mpicsync
    need_jumpshot
    make_halo_clog2 4 100 run.clog2 1 skew >/dev/null
    mpicsync /d:0 run.clog2
    assert_contains "$(java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -tc run.clog2)" 'Number of Drawables = 3640'
}

test_barriers_alone_constrain_the_clocks_and_broadcasts_do_not() {
    need_mpi mpicsync
    local call
    for call in MPI_Barrier MPI_Bcast; do
        # Rank 1's clock is half a second ahead.
        awk -v call=$call 'BEGIN { for (t = 1; t < 9; t++) for (rank = 0; rank < 2; rank++)
            printf "%f %d enter %s\n%f %d leave %s\n", t + rank / 2, rank, call, t + rank / 2 + 0.001, rank, call }' |
            make_clog2 $call.clog2
    done
    assert_matches "$(mpicsync /nw MPI_Barrier.clog2)" '^ +1 +-0\.(49999|50000)[0-9]* +0\.001'
    assert_matches "$(mpicsync /nw MPI_Bcast.clog2)" '^ +1 +0\.0+ +unbounded'
}

test_messages_that_no_clock_explains_leave_the_log_alone() {
    need_mpi mpicsync
    printf '%s\n' '1 1 receive 0 1 8' '1.0001 0 receive 1 1 8' '1.5 1 send 0 1 8' '1.5001 0 send 1 1 8' | make_clog2 run.clog2
    cp run.clog2 before.clog2
    assert_fails 'run.clog2: rank 1: no clock fits its messages' mpicsync run.clog2
    assert_same_file run.clog2 before.clog2
}

test_logs_of_two_runs_or_of_one_rank_are_refused() {
    need_mpi mpicsync
    make_halo_clog2 4 100 day1.clog2 1 skew >/dev/null
    make_halo_clog2 8 100 day2.clog2 2 >/dev/null
    cp day2.clog2 before.clog2
    assert_fails 'day1.clog2 and day2.clog2 both hold rank' mpicsync 'day*.clog2'
    assert_same_file day2.clog2 before.clog2
    echo '1 0 send 1 1 8' | make_clog2 one.clog2
    assert_fails 'one.clog2: .*one rank only' mpicsync one.clog2
}

test_sync_corrects_a_text_log_too() {
    cat >run.txt <<'LOG'
Category[ index=0 name=message topo=Arrow color=(255,255,255,255,true) width=3 ]
Category[ index=1 name=work topo=State color=(255,0,0,255,true) width=1 ]
Primitive[ TimeBBox(1,3.1) Category=0 (1, 0) (3.1, 1) ]
Primitive[ TimeBBox(2.1,4) Category=0 (4, 1) (2.1, 0) ]
Primitive[ TimeBBox(3,4) Category=1 (3, 1) (4, 1) ]
LOG
    assert_equal "$(backward run.txt) $(backward --sync run.txt)" '1 0'
    assert_matches "$(drawables out.slog2)" '^work (0\.99|1\.00|1 )'
}

run_tests "$@"
