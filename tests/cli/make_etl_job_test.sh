#!/usr/bin/env bash
# The simulated MS-MPI jobs are what their truth.json says, since other tests rely on that.
. "$(dirname "$0")/../support/lib.sh"

EPOCH=130000000000000000

VARIANTS=(
    ''
    '--nodes 2 --ranks-per-node 1 --seed 2 --wildcards'
    '--nodes 5 --ranks-per-node 3 --seed 3 --pointer 4 --windows 6.1 --blind-wildcards'
    '--nodes 4 --seed 4 --chain --no-rank-events'
    '--seed 5 --one-way'
    '--seed 6 --bend -80'
    '--nodes 64 --ranks-per-node 1 --steps 2 --seed 7'
)

# for_each_variant FUNCTION: calls it with the directory of each kind of job.
for_each_variant() {
    local variant options
    for variant in "${VARIANTS[@]}"; do
        echo "make_etl_job $variant"
        read -ra options <<<"$variant"
        rm -rf job
        assert_succeeds make_etl_job "${options[@]}" job
        "$1" job
    done
}

# packet_events DIR: "NODE_TIME TRUE_TIME send|receive SENDER RECEIVER NUMBER" for all nodes.
packet_events() {
    local file offset drift bend_at bend
    jq -r '.nodes[] | "\(.file) \(.offset_s) \(.drift_ppm) \(.bend_at_s // 0) \(.bend_ppm // 0)"' \
        "$1/truth.json" | while read -r file offset drift bend_at bend; do
        etl_stamps "$1/$file" "$EPOCH" |
            awk -v offset="$offset" -v drift="$drift" -v bend_at="$bend_at" -v bend="$bend" 'NF > 1 {
                t = ($1 - offset) / (1 + drift / 1e6)
                if (t > bend_at)
                    t = bend_at + (t - bend_at) * (1e6 + drift) / (1e6 + drift + bend)
                printf "%s %.9f %s %d %d %d\n", $1, t, $2, $3, $4, $5 }'
    done
}

check_record_counts() {
    local file events
    while read -r file events; do
        assert_equal "$file $(etl_stamps "$1/$file" "$EPOCH" | wc -l)" "$file $events"
    done < <(jq -r '.nodes[] | "\(.file) \(.events)"' "$1/truth.json")
}

check_packets() {
    local found
    found=$(packet_events "$1" | awk '
        { key = $4 " " $5 " " $6; seen[$3]++; by_node[$3, key] = $1; truly[$3, key] = $2 }
        $3 == "receive" { received[key] }
        END {
            for (key in received) {
                delay = truly["receive", key] - truly["send", key]
                impossible += delay <= 0 || delay > 0.1
                reversed += by_node["receive", key] < by_node["send", key]
            }
            printf "%d sent, %d received, %d impossible, %d reversed\n",
                seen["send"], seen["receive"], impossible, reversed
        }')
    assert_equal "$found" "$(jq -r '.packets |
        "\(.total) sent, \(.total) received, 0 impossible, \(.reversed_before_sync) reversed"' \
        "$1/truth.json")"
}

# node_pairs DIR: the "FROM>TO" of different nodes between which packets go, at two ranks a node.
node_pairs() {
    packet_events "$1" | awk 'int($4 / 2) != int($5 / 2) { print int($4 / 2) ">" int($5 / 2) }' |
        sort -u | xargs
}

test_a_seed_gives_the_same_bytes_and_another_does_not() {
    make_etl_job --seed 7 --wildcards first
    make_etl_job --seed 7 --wildcards second
    make_etl_job --seed 8 --wildcards third
    assert_succeeds diff -r first second
    run cmp first/node1/job.etl third/node1/job.etl
    assert_equal "$status" 1
}

test_record_counts_match_the_truth() {
    for_each_variant check_record_counts
}

test_packets_run_forwards_in_true_time_and_backwards_as_the_truth_says() {
    for_each_variant check_packets
}

test_the_same_checks_hold_for_a_job_from_another_generator() {
    need_corpus
    check_record_counts "$CORPUS/etl/synthetic-msmpi"
    check_packets "$CORPUS/etl/synthetic-msmpi"
}

test_a_chain_links_neighbours_only() {
    make_etl_job --nodes 4 --chain job
    assert_equal "$(node_pairs job)" '0>1 1>0 1>2 2>1 2>3 3>2'
    assert_equal "$(jq '.messages | .total - .user' job/truth.json)" 0
}

test_one_way_traffic_never_leaves_the_last_node() {
    make_etl_job --one-way job
    assert_equal "$(node_pairs job)" '0>1 0>2 1>0 1>2'
}

test_packet_events_can_be_left_out() {
    make_etl_job --no-packets job
    check_record_counts job
    assert_equal "$(packet_events job)" ''
    assert_equal "$(jq -c '[.packets.total, .messages.total > 0]' job/truth.json)" '[0,true]'
}

test_wrong_options_are_refused() {
    assert_fails 'range: 1;' make_etl_job --nodes 1 job
    assert_fails 'choices: 6;' make_etl_job --pointer 6 job
    assert_fails 'one directory' make_etl_job
    [[ ! -e job ]] || fail 'it made the directory'
}

run_tests "$@"
