#!/usr/bin/env bash
# mpicsync on MS-MPI jobs: on a cluster, and on files copied to one machine.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/mpi.sh"
. "$ROOT/tests/support/clocks.sh"

# Leaves the job in job/, and a copy in before/.
simulate() {
    need_mpi mpicsync
    rm -rf job before
    make_etl_job "$@" job
    cp -r job before
}

test_the_corpus_job_with_a_process_on_each_node() {
    need_mpi mpicsync
    need_corpus
    cp -r --no-preserve=mode "$CORPUS/etl/synthetic-msmpi" job
    cp -r job before
    assert_equal "$(backward_packets job)" 257
    assert_succeeds on_nodes job/node* -- mpicsync /NW mpi_trace_48.1.0.etl
    assert_same_job before job

    assert_succeeds on_nodes job/node* -- mpicsync mpi_trace_48.1.0.etl
    assert_truth_within_errors before stdout
    assert_contains "$stdout" '257 messages or collective calls ran backwards. The time stamps were rewritten.'
    assert_equal "$(backward_packets job)" 0
    (($(worst_stamp before job) <= 20)) || fail "a stamp is $(worst_stamp before job) us off"

    cp -r job once
    assert_succeeds on_nodes job/node* -- mpicsync mpi_trace_48.1.0.etl
    assert_equal "$(awk '$2 ~ /^-?[0-9]\.[0-9]{9}$/ && $2 ^ 2 > $3 ^ 2' stdout)" ''
    assert_same_job once job
}

test_simulated_jobs_of_every_kind() {
    local seed=0 options
    while read -ra options; do
        simulate --seed $((++seed)) "${options[@]}"
        assert_succeeds mpicsync /nw 'job/node*/job.etl'
        assert_same_job before job
        assert_succeeds mpicsync 'job/node*/job.etl'
        assert_truth_within_errors before stdout
        assert_lacks "$stdout" unbounded
        assert_equal "$(backward_packets job)" 0
        (($(worst_stamp before job) <= 20)) || fail "${options[*]}: a stamp is $(worst_stamp before job) us off"
        assert_contains "$(mpicsync 'job/node*/job.etl')" 'nothing was rewritten'
    done <<'JOBS'
--nodes 2 --pointer 4
--nodes 5 --windows 6.1 --wildcards
--nodes 4 --blind-wildcards --no-rank-events
--nodes 4 --chain
JOBS
}

test_64_nodes_dealt_over_three_processes() {
    simulate --nodes 64 --ranks-per-node 1 --steps 4
    assert_succeeds on_processes 3 mpicsync 'job/node*/job.etl'
    assert_truth_within_errors before stdout
    assert_equal "$(backward_packets job)" 0
    (($(worst_stamp before job) <= 20)) || fail "a stamp is $(worst_stamp before job) us off"
}

test_without_packets_the_errors_are_still_true() {
    local seed
    for seed in 1 2 3; do
        simulate --seed $seed --nodes $((2 * seed)) --no-packets --wildcards
        assert_succeeds mpicsync 'job/node*/job.etl'
        assert_truth_within_errors before stdout
        assert_lacks "$stdout" unbounded
    done
}

test_packets_narrow_the_error() {
    local errors=() option
    for option in --wildcards --no-packets; do
        simulate $option
        errors+=("$(mpicsync /nw 'job/node*/job.etl' | awk '$1 == 1 && $2 ~ /\./ { printf "%d", $3 * 1e9 }')")
    done
    ((errors[0] < errors[1])) || fail "${errors[0]} ns with packets, ${errors[1]} ns without"
}

test_one_way_traffic_and_a_bent_clock_are_named() {
    simulate --one-way
    assert_succeeds mpicsync 'job/node*/job.etl'
    assert_matches "$stdout" '^ +2 .* unbounded .* unbounded '
    assert_contains "$stdout" 'The error is unbounded for 1'
    assert_equal "$(backward_packets job)" 0

    simulate --bend 80 --steps 24
    assert_succeeds mpicsync 'job/node*/job.etl'
    assert_contains "$stdout" 'fitted in pieces'
    assert_equal "$(backward_packets job)" 0
}

test_levels_of_detail_add_up() {
    simulate
    local level lines=-1 headings=('' 'offset_s' 'Messages between clocks' 'Header of node 2' 'Polygon of node')
    for level in 0 1 2 3 4; do
        assert_succeeds mpicsync /nw /D:$level "$PWD/job/node*/job.etl"
        assert_contains "$stdout" "${headings[level]}"
        assert_lacks "$stdout" "${headings[level + 1]:-nothing more}"
        (($(wc -l <stdout) > lines)) || fail "level $level prints no more"
        lines=$(wc -l <stdout)
    done
    assert_equal "$(mpicsync --no-write --detail 0 'job/node*/job.etl')" ''
    assert_contains "$(mpicsync '/?')" 'Usage: mpiexec -ppn 1 mpicsync'
    assert_fails 'level of detail from 0 to 4' mpicsync /d:5 job.etl
    assert_fails ': -nw is not an option' mpicsync /nw -nw job.etl
}

test_a_limit_reads_less_and_several_names_are_several_jobs() {
    simulate --steps 40
    make_etl_job --nodes 2 --seed 9 other
    assert_succeeds mpicsync /nw /d:2 'job/node*/job.etl'
    local all
    all=$(awk '$1 == 0 && $2 == 1 { print $3 }' stdout)
    assert_succeeds mpicsync /w:1500 /nw /d:2 'job/node*/job.etl'
    (($(awk '$1 == 0 && $2 == 1 { print $3 }' stdout) < all / 2)) || fail "$stdout"
    assert_contains "$stdout" 'Only the first 1500 events'
    assert_truth_within_errors before stdout
    assert_succeeds mpicsync 'job/node*/job.etl' 'other/node*/job.etl'
    assert_equal "$(backward_packets job) $(backward_packets other)" '0 0'
}

test_a_bad_node_is_named_and_nothing_is_rewritten() {
    simulate
    make_etl_job --seed 5 --steps 30 other
    mv job/node1/job.etl whole.etl
    rm before/node1/job.etl
    assert_fails 'process 1:job.etl: .*No such file' on_nodes job/node* -- mpicsync job.etl
    assert_same_job before job

    head -c 100 other/node1/job.etl | tee job/node1/job.etl >before/node1/job.etl
    assert_fails '^mpicsync: job/node1/job.etl: ' on_processes 2 mpicsync 'job/node*/job.etl'
    assert_same_job before job

    head -c 200000 whole.etl | tee job/node1/job.etl >before/node1/job.etl
    assert_fails '^mpicsync: job/node1/job.etl: the file is cut short' mpicsync 'job/node*/job.etl'
    assert_same_job before job

    cp whole.etl job/node1/job.etl
    head -c 200 /dev/zero | tr '\0' '\377' | dd of=job/node1/job.etl bs=1 seek=131072 conv=notrunc status=none
    cp job/node1/job.etl before/node1
    assert_fails '^mpicsync: job/node1/job.etl: byte 131072: ' mpicsync /nw 'job/node*/job.etl'
    assert_same_job before job

    tee job/node1/job.etl <other/node1/job.etl >before/node1/job.etl
    assert_fails '^mpicsync: job/node1/job.etl: .*one run' on_processes 2 mpicsync 'job/node*/job.etl'
    assert_same_job before job
}

test_a_node_from_another_run_of_the_same_program_is_refused() {
    simulate
    make_etl_job --seed 7 other
    tee job/node1/job.etl <other/node1/job.etl >before/node1/job.etl
    assert_fails '^mpicsync: job/node1/job.etl: .*one run' mpicsync 'job/node*/job.etl'
    assert_same_job before job
}

test_a_rewritten_file_keeps_its_mode_and_owner() {
    simulate
    chmod 640 job/node1/job.etl
    ((EUID != 0)) || chown 1234:1234 job/node1/job.etl
    local old
    old=$(stat -c '%a %u %g' job/node1/job.etl)
    assert_contains "$(mpicsync 'job/node*/job.etl')" 'were rewritten'
    assert_equal "$(stat -c '%a %u %g' job/node1/job.etl)" "$old"
}

test_a_node_that_cannot_write_stops_all() {
    simulate
    assert_fails 'job.etl: cannot write' bash -c "ulimit -Sf 100; exec mpicsync /d:0 'job/node*/job.etl'"
    assert_same_job before job
}

test_a_kill_at_any_rename_leaves_whole_files_and_a_rerun_finishes() {
    simulate
    cp -r job finished
    mpicsync /d:0 'finished/node*/job.etl'
    local renames=rename,renameat,renameat2 count node
    for count in 1 2; do
        cp -r before/. job
        strace -f -o trace -e trace=fsync,$renames -e inject=$renames:signal=KILL:when=$count \
            mpicsync /d:0 'job/node*/job.etl' 2>/dev/null || true
        grep -q 'killed by SIGKILL' trace 2>/dev/null || skip 'needs strace and ptrace'
        assert_contains "$(head -1 trace)" fsync
        for node in node0 node1 node2; do
            cmp -s job/$node/job.etl before/$node/job.etl || assert_same_file job/$node/job.etl finished/$node/job.etl
        done
        assert_succeeds mpicsync 'job/node*/job.etl'
        assert_equal "$(backward_packets job)" 0
        (($(worst_stamp before job) <= 20)) || fail "a stamp is $(worst_stamp before job) us off"
    done
}

test_real_windows_files_have_no_ms_mpi_events_and_stay_untouched() {
    need_mpi mpicsync
    need_corpus
    local name records _
    while read -r name _ records _; do
        cp --no-preserve=mode "$(corpus_file "etl/$name")" real.etl
        assert_fails "real.etl: no MS-MPI events among $records " mpicsync real.etl
        assert_same_file real.etl "$(corpus_file "etl/$name")"
    done < <(tail -n +2 "$CORPUS/etl/expected.tsv")
}

run_tests "$@"
