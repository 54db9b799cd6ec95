#!/usr/bin/env bash
. "$(dirname "$0")/clog2_logs.sh"

# polls COUNT START RANK [GAP]: calls of MPI_Test of a microsecond each.
polls() {
    awk -v count="$1" -v start="$2" -v rank="$3" -v gap="${4:-1e-6}" 'BEGIN {
        for (i = 0; i < count; i++) {
            time = start + i * (1e-6 + gap)
            printf "%.7f 0 %d bare 174\n%.7f 0 %d bare 175\n", time, rank, time + 1e-6, rank
        }
    }'
}

test_the_text_is_that_of_mpe_for_the_corpus() {
    need_corpus
    for expected in "$CORPUS"/clog2/*.print.xz; do
        run clog2_print "$(corpus_file "${expected%.print.xz}.clog2")"
        assert_same_file stdout <(xz -dc "$expected")
        [[ $expected == */killed-* ]] || assert_equal "$status$stderr" 0
    done
}

test_each_record_has_its_line() {
    make_log all.clog2 <<'END'
0 0 1 comm 0 0 1 1 11
0.25 0 1 bare 175
0.5 0 1 cargo 600 hello
1000.75 0 1 send 0 7 123456
1001 0 1 state 600 601 solve
1001 0 1 solo 5000 tick
END
    assert_succeeds clog2print all.clog2
    assert_contains "$stdout" $'CLOG-02.44\nis_big_endian = TRUE\nis_finalized = TRUE\n'
    assert_contains "$stdout" $'offset = 2048\nGID=11-1.500000-host LID=0 kind=IntraComm \n'
    assert_equal "$(tail -n +18 stdout)" "ts=0.000000 icomm=0 rank=1 thd=0 type=comm et=CommWorldCreate icomm=0 rank=1 wrank=1 gcomm=11-1.500000-host
ts=0.250000 icomm=0 rank=1 thd=0 type=bare et=175
ts=0.500000 icomm=0 rank=1 thd=0 type=cago et=600 bytes=hello
ts=1000.750000 icomm=0 rank=1 thd=0 type=msg  et=send icomm=0 rank=0 tag=7 sz=123456
ts=1001.000000 icomm=0 rank=1 thd=0 type=sdef state=300 s_et=600 e_et=601 color=red name=solve fmt=
ts=1001.000000 icomm=0 rank=1 thd=0 type=edef et=5000 color=red name=tick fmt="
}

test_times_are_rounded_as_by_printf() {
    awk 'BEGIN {
        srand(1)
        for (i = 0; i < 3000; i++)
            printf "%.17g\n%d.%06d5\n", rand() * 10 ^ (i % 14 - 6), i * 333, rand() * 1e6
        print "0.9999996\n999999.9999999\n0.0078125\n-1e-9\n-2.5\n1e300"
    }' >stamps
    sed 's/$/ 0 0 bare 1/' stamps | make_log times.clog2
    assert_same_file <(records_of times.clog2 | cut -d ' ' -f 1) <(awk '{ printf "ts=%f\n", $1 }' stamps)
}

test_a_local_log_is_shown_finalised() {
    printf '%s\n' '1 0 0 shift 0.5' '1 0 0 comm 0 0 0 0 11' '2 0 0 send 1 7 8' | make_log one local
    assert_succeeds clog2_print one
    assert_contains "$stdout" 'ts=1.500000 icomm=0 rank=0 thd=0 type=shft shift=-0.500000'
    assert_contains "$stdout" 'ts=2.500000 icomm=0 rank=0 thd=0 type=msg  et=send icomm=0 rank=1'
}

test_control_characters_are_escaped() {
    printf '1 0 0 cargo 600 a\033[2J\377\n1 0 0 state 600 601 caf\303\251\007\n' | make_log odd.clog2
    assert_succeeds clog2_print --names odd.clog2
    assert_contains "$stdout" 'bytes=a\x1b[2J\xff # café\x07 start'
    assert_contains "$stdout" 'name=café\x07 fmt='
}

test_names_come_from_the_log_or_else_from_mpe() {
    {
        printf '1 0 0 bare %s\n' 212 213 2 3 5000 -10 700
        printf '2 0 0 %s\n' 'state 2 3 mine' 'solo 5000 tick'
    } | make_log names.clog2
    assert_equal "$(records_of --names names.clog2 | sed -n 's/.*bare et=//p')" '212 # MPI_Waitall start
213 # MPI_Waitall end
2 # mine start
3 # mine end
5000 # tick
-10 # MPE_Comm_init
700 # (not defined)'
}

test_interleaved_polls_fold_in_place() {
    { polls 1000 1 0 && polls 20 1.001 1 && echo '1.0005 0 2 bare 10'; } | sort -g | make_log p.clog2
    assert_equal "$(records_of --fold-polls --names p.clog2)" \
        'ts=1.000000 icomm=0 rank=0 thd=0 type=fold et=174 calls=1000 end=1.001999 inside=0.001000 # MPI_Test (polling)
ts=1.000500 icomm=0 rank=2 thd=0 type=bare et=10 # MPI_Barrier start
ts=1.001000 icomm=0 rank=1 thd=0 type=fold et=174 calls=20 end=1.001039 inside=0.000020 # MPI_Test (polling)'
}

test_few_or_slow_polls_do_not_fold() {
    { polls 15 1 0 && polls 100 2 0 2e-5; } | make_log p.clog2
    assert_same_file <(clog2_print --fold-polls p.clog2) <(clog2_print p.clog2)
}

test_work_and_successful_polls_stay_visible() {
    {
        printf '%s\n' '0 0 0 comm 0 0 0 0 11' '0 0 0 comm 100 1 3 0 12'
        polls 20 1 0
        echo '1.000040 1 3 bare 5000' # the same process, on another communicator
        polls 30 1.000041 0
        printf '1.000101 0 0 %s\n' 'bare 174' 'recv 1 7 8' 'bare 175'
    } | make_log p.clog2
    assert_equal "$(records_of --fold-polls p.clog2 | tail -n +3 | grep -Eo 'et=\S+( calls=\S+)?' | xargs)" \
        'et=174 calls=20 et=5000 et=174 calls=30 et=174 et=recv et=175'
}

test_a_killed_log_is_printed_as_far_as_it_goes() {
    rank_records 1 | make_log killed killed
    truncate -s -5 killed
    assert_fails 'killed: offset 1248: the log has no end.*shows as 0' clog2_print killed
    assert_contains "$stdout" 'et=CommSelfCreate  icomm=0'
    assert_matches "$(tail -n 1 stdout)" 'et=recv'
    assert_fails 'no end.*clog2_repair' clog2_print --names killed
    assert_contains "$stdout" 'et=CommSelfCreate  icomm=1'
}

test_damage_is_reported_with_its_offset() {
    rank_records 0 | make_log bad.clog2
    overwrite bad.clog2 1191 '\x63'
    assert_fails 'bad.clog2: offset 1168: no record has type 99' clog2_print --fold-polls bad.clog2
    assert_contains "$stdout" CommSelfCreate
}

test_a_closed_pipe_is_no_fault_but_a_full_disk_is() {
    make_halo_clog2 8 100 halo.clog2 >/dev/null
    (trap '' PIPE && clog2_print halo.clog2 2>said | head -n 1 >first)
    assert_equal "$(cat first said)" CLOG-02.44
    assert_fails 'cannot write the output: No space' bash -c 'clog2_print halo.clog2 >/dev/full'
}

run_tests "$@"
