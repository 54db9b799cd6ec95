#!/usr/bin/env bash
# From the nodes' ETL files to the picture: mpicsync, etl2otf, otfTOslog2, tviewer.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/mpi.sh"

# pipeline NAME: of the job in job/
pipeline() {
    assert_succeeds on_nodes job/node* -- mpicsync "$1"
    assert_succeeds on_nodes job/node* -- etl2otf "$1" /removeIntraCollectiveEvents
    mkdir gathered
    local node
    for node in job/node*; do cp "$node"/*_otf.* gathered; done
    assert_succeeds otfTOslog2 -o run.slog2 "gathered/$1_otf.otf"
    assert_lacks "$stdout" 'received before they were sent'
    assert_contains "$stdout" 'Number of Unmatched Events = 0'
    assert_succeeds tviewer run.slog2 --size 200x50
    assert_contains "$stdout" "  $(jq .world_size job/truth.json) ranks  "
    assert_matches "$stdout" "message +$(jq .messages.without_intra_collective job/truth.json)\$"
    assert_matches "$stdout" "MPI_Allreduce +$(jq '[.ranks[].calls.MPI_Allreduce] | add' job/truth.json) "
}

test_the_corpus_job() {
    need_mpi mpicsync etl2otf
    need_corpus
    cp -r --no-preserve=mode "$CORPUS/etl/synthetic-msmpi" job
    pipeline mpi_trace_48.1.0.etl
}

test_a_simulated_job() {
    need_mpi mpicsync etl2otf
    make_etl_job --nodes 2 --wildcards job
    pipeline job.etl
}

test_the_converter_takes_the_etl_files_directly() {
    make_etl_job job
    assert_succeeds otfTOslog2 -o raw.slog2 job/node*/job.etl
    assert_contains "$stdout" 'received before they were sent'
    assert_succeeds otfTOslog2 --sync -o run.slog2 job/node*/job.etl
    assert_lacks "$stdout" 'received before they were sent'
    assert_contains "$(tviewer run.slog2)" '  6 ranks  '
}

run_tests "$@"
