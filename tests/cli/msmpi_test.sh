#!/usr/bin/env bash
# MS-MPI's events as the event stream, against the truth of simulated jobs.
. "$(dirname "$0")/../support/lib.sh"

# tally DIR all|skip
tally() {
    local arguments
    mapfile -t arguments < <(jq -r --arg dir "$1" \
        '.nodes[] | "\($dir)/\(.file)", .offset_s, .drift_ppm' "$1/truth.json")
    msmpi_tally "$2" "$(grep -oP '"epoch_filetime": *\K\d+' "$1/truth.json")" "${arguments[@]}" \
        2>remarks | awk '{ sum[$1] += $2 } END { for (key in sum) print key, sum[key] }' | sort
}

# truth DIR all|skip: what tally should print.
truth() {
    jq -r --arg mode "$2" '
        (.ranks[] | .rank as $rank | (if $mode == "all" then 1 else 0 end) as $all
            | ((if $all == 1 then .calls else .calls_without_intra_collective end) | to_entries[]
                | "\("enter", "leave"):\($rank):\(.key) \(.value)"),
              "internal_send:\($rank) \($all * .collective_sends + .other_internal_sends)",
              "internal_receive:\($rank) \($all * .collective_recvs + .other_internal_recvs)"),
        (.messages.user_pairs | to_entries[] | "\("send", "receive"):\(.key) \(.value)"),
        "bytes \(.messages.user_bytes)", "packets \(.packets.total)"
        ' "$1/truth.json" | sed '/ 0$/d; 1i unsent 0' | sort
}

# Of a packet that a collective sends or gets, skipping may leave one end.
assert_true_job() {
    assert_same_file <(tally "$1" all) <(truth "$1" all)
    assert_lacks "$(<remarks)" Skipped
    assert_same_file <(tally "$1" skip | grep -v ^packets) <(truth "$1" skip | grep -v ^packets)
}

# assert_converts DIR
assert_converts() {
    run traceTOslog2 -o job.slog2 "$1"/node*/*.etl
    assert_equal "$status" 0
    assert_contains "$stdout" 'Number of Unmatched Events = 0'
    assert_contains "$stdout" "Number of Drawables = $(jq '.calls_total + .messages.total' "$1/truth.json")"
    assert_sound job.slog2
}

test_the_corpus_job_equals_its_truth() {
    need_corpus
    need_command jq
    assert_true_job "$CORPUS/etl/synthetic-msmpi"
    assert_converts "$CORPUS/etl/synthetic-msmpi"
}

test_simulated_jobs_equal_their_truth() {
    need_command jq
    local seed=0 options
    for options in '' '--pointer 4 --windows 6.1' --wildcards --no-rank-events --no-packets \
        '--no-packets --no-rank-events --wildcards' '--nodes 2 --ranks-per-node 1 --steps 200' \
        '--nodes 17 --ranks-per-node 3 --steps 5' --chain --one-way \
        --blind-wildcards '--blind-wildcards --nodes 2 --ranks-per-node 1'; do
        echo "with: $options"
        rm -rf job
        # shellcheck disable=SC2086 # several words
        make_etl_job --seed $((++seed)) $options job
        assert_true_job job
        assert_converts job
    done
}

test_blind_wildcards_without_packets_are_counted_not_guessed() {
    need_command jq
    make_etl_job --blind-wildcards --no-packets job
    tally job all >counts
    assert_same_file <(grep -v ^receive: counts) <(truth job all | grep -v ^receive:)
    assert_equal "$(awk '/^receive:/ { sum += $2 } END { print sum }' counts)" \
        "$(jq '.messages | .user - .user_wildcard' job/truth.json)"
    assert_equal "$(awk '/^Skipped wildcard/ { sum += $NF } END { print sum }' remarks)" \
        "$(jq .messages.user_wildcard job/truth.json)"
}

test_the_order_of_the_files_does_not_matter() {
    make_etl_job job
    traceTOslog2 -o up.slog2 job/node{0,1,2}/job.etl >/dev/null 2>&1
    traceTOslog2 -o down.slog2 job/node{2,1,0}/job.etl >/dev/null 2>&1
    assert_same_file <(slog2print down.slog2 | grep -o 'Primitive.*' | sort) \
        <(slog2print up.slog2 | grep -o 'Primitive.*' | sort)
    assert_contains "$(slog2print up.slog2)" Primitive
}

test_files_that_are_not_one_whole_job_are_named() {
    make_etl_job job
    make_etl_job --nodes 4 other
    assert_fails 'no file has ranks 2-3 of the job.s 6' traceTOslog2 -o x.slog2 job/node{0,2}/job.etl
    cp job/node1/job.etl copy.etl
    assert_fails 'rank 2 is in both job/node1/job.etl and copy.etl' \
        traceTOslog2 -o x.slog2 job/node*/job.etl copy.etl
    assert_fails 'other/node2/job.etl is of a job of 8 ranks, but job/node0/job.etl of one of 6' \
        traceTOslog2 -o x.slog2 job/node{0,1}/job.etl other/node2/job.etl
    [[ ! -e x.slog2 ]]
}

test_real_files_of_other_providers_are_refused_with_their_count() {
    need_corpus
    local name count
    while read -r name count; do
        assert_fails "${name%.xz}: no MS-MPI events among $count records; " \
            traceTOslog2 -o x.slog2 "$(corpus_file "etl/$name")"
    done < <(awk -F '\t' 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        { print $1, $at["events"] }' "$CORPUS/etl/expected.tsv")
}

run_tests "$@"
