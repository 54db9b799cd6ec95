#!/usr/bin/env bash
# etl2otf's command line, and what it does with bad input and a disk that refuses.
. "$(dirname "$0")/etl2otf_jobs.sh"

test_help_and_version_are_printed_once() {
    need_etl2otf
    for flag in '/?' -h --help; do
        assert_succeeds etl2otf "$flag"
        assert_contains "$stdout" /removeIntraCollectiveEvents
    done
    assert_succeeds on_processes 2 etl2otf --version
    assert_equal "$(grep -c 'etl2otf (tviewer)' stdout)" 1
}

test_a_wrong_command_line_is_explained() {
    need_etl2otf
    assert_fails 'name a trace' etl2otf
    assert_equal "$status" 2
    assert_fails '/removeIntra is neither an option nor a file' etl2otf a.etl /removeIntra
    assert_fails '--frob is not an option' etl2otf --frob a.etl
    assert_fails '-qxq is not an option' etl2otf -qxq a.etl
    assert_fails '-o needs a value' etl2otf a.etl -o
    assert_fails 'put a pattern in quotes' etl2otf node0/a.etl node1/a.etl
    assert_fails 'name a trace' on_processes 3 etl2otf
    assert_equal "$status" 2
}

test_slash_flags_take_any_case_and_paths_stay_paths() {
    small_job
    assert_succeeds etl2otf /REMOVEintracollectiveevents "$PWD/node*/job.etl" -o "$PWD/out"
    assert_true_archive out/job.etl_otf.otf outside
    assert_fails '^etl2otf: /no-such.etl: No such file' etl2otf /no-such.etl
    assert_fails '^etl2otf: /removeIntraCollectiveEvents: No such file' \
        etl2otf -- /removeIntraCollectiveEvents
}

test_real_windows_files_hold_no_mpi_and_stay_untouched() {
    need_etl2otf
    need_corpus
    local name events original count=0
    while read -r name _ events _; do
        original=$(corpus_file "etl/$name")
        cp -f "$original" real.etl
        assert_fails "real.etl: no MS-MPI events among $events\b" etl2otf real.etl
        cmp "$original" real.etl
        count=$((count + 1))
    done < <(tail -n +2 "$CORPUS/etl/expected.tsv")
    assert_equal $count 9
    assert_no_output
}

test_a_missing_node_is_named() {
    small_job
    rm node1/job.etl
    assert_fails '^etl2otf: process 1:job.etl: No such file' \
        on_nodes node* -- etl2otf job.etl
    assert_fails 'rank' etl2otf 'node*/job.etl' -o out
    assert_fails 'rank' on_nodes node0 node2 -- etl2otf job.etl
    assert_fails 'none\*.etl: no file matches' on_processes 2 etl2otf 'none*.etl'
    assert_no_output
    [[ ! -e out ]] || fail 'the directory was left'
}

test_a_damaged_node_is_named_and_an_older_archive_stays() {
    small_job
    etl2otf -q -o out 'node*/job.etl'
    cp -R out before
    truncate -s 10000 node2/job.etl
    assert_fails '^etl2otf: node2/job.etl: ' on_processes 2 etl2otf 'node*/job.etl' -o out
    diff -r before out
    rm -r before out
    echo 'not a trace' >node2/job.etl
    assert_fails '^etl2otf: process 2:job.etl: ' on_nodes node* -- etl2otf job.etl
    assert_no_output
}

test_every_process_fails_when_one_does() {
    small_job
    : >node1/job.etl
    # shellcheck disable=SC2016 # each process expands it
    run on_nodes node* -- bash -c 'etl2otf job.etl; echo $? >status'
    assert_equal "$(cat node*/status | xargs)" '1 1 1'
}

test_one_file_cannot_be_two_nodes() {
    small_job
    assert_fails 'process 0:node0/job.etl and process 1:node0/job.etl are the same file.*-ppn 1' \
        on_processes 2 etl2otf node0/job.etl
    ln -s node1 node1-again
    assert_fails 'are the same file; narrow the pattern' etl2otf 'node*/job.etl'
    assert_no_output
}

test_a_node_that_cannot_write_stops_all() {
    small_job
    touch node1/out
    assert_fails '^etl2otf: process 1:job.etl: cannot write in out: Not a directory' \
        on_nodes node* -- etl2otf job.etl -o out
    assert_equal "$(echo node*/out)" node1/out
    assert_no_output
}

test_a_full_disk_is_noticed_even_in_the_last_bytes() {
    small_job --steps 60
    etl2otf -q -o whole 'node*/job.etl'
    local largest limit
    largest=$(stat -c %s whole/* | sort -n | tail -n 1)
    rm -r whole
    for limit in 1 $(((largest - 1) / 1024)); do
        assert_fails 'job.etl: cannot write in out: File too large; free some space' \
            bash -c "ulimit -Sf $limit; etl2otf -o out 'node*/job.etl'"
        assert_no_output
    done
}

run_tests "$@"
