#!/usr/bin/env bash
# The archives that etl2otf writes.
. "$(dirname "$0")/etl2otf_jobs.sh"

TRACE=mpi_trace_48.1.0.etl

corpus_job() {
    need_etl2otf
    need_corpus
    cp -R "$CORPUS"/etl/synthetic-msmpi/. .
    chmod -R u+w .
}

test_each_node_keeps_the_streams_of_its_own_ranks() {
    corpus_job
    assert_succeeds on_nodes node* -- etl2otf $TRACE
    assert_matches "$stdout" "^Calls: $(jq .calls_total truth.json)$"
    assert_contains "$stdout" 'copy them all into one directory'
    assert_equal "$(find node1 -mindepth 1 -printf '%P\n' | sort)" \
        "$(printf '%s\n' $TRACE ${TRACE}_otf.{0.def,3.events,4.events,otf})"
    cmp node{0,2}/${TRACE}_otf.0.def
    cmp node{0,2}/${TRACE}_otf.otf
    cmp node1/$TRACE "$CORPUS/etl/synthetic-msmpi/node1/$TRACE"
    gather
    assert_true_archive all/${TRACE}_otf.otf all

    assert_succeeds on_nodes node* -- etl2otf $TRACE /removeIntraCollectiveEvents
    assert_equal "$(echo node0/*.events)" "node0/${TRACE}_otf.1.events node0/${TRACE}_otf.2.events"
    gather
    assert_true_archive all/${TRACE}_otf.otf outside
}

test_the_programs_messages_have_their_peers_and_sizes() {
    corpus_job
    etl2otf -q -o out "node*/$TRACE"
    records out/${TRACE}_otf.otf | awk '$2 == "SendMessage:" && $10 < 2 ^ 31' >sends
    assert_equal "$(awk '{ n[$4 - 1 ">" $6 - 1]++ } END { for (k in n) print k, n[k] }' sends | sort)" \
        "$(jq -r '.messages.user_pairs | to_entries[] | "\(.key) \(.value)"' truth.json | sort)"
    assert_equal "$(awk '{ bytes += $12 } END { print bytes }' sends)" \
        "$(jq .messages.user_bytes truth.json)"
}

test_otfprofile_counts_the_same_calls() {
    small_job
    need_command otfprofile
    etl2otf -q -o out 'node*/job.etl'
    otfprofile -i out/job.etl_otf.otf --csv --notex -o profile >/dev/null
    assert_equal "$(awk -F ';' '$1 == "FUNCTION" && sub(/^Rank /, "", $2) { print $2, $3, $4 }' \
        profile.csv | sort)" "$(true_tally all | grep MPI_)"
}

test_collectives_have_their_types_groups_and_roots() {
    small_job
    etl2otf -q -o out 'node*/job.etl'
    records out/job.etl_otf.otf >all
    assert_matches "$(<all)" 'DefProcessGroup: .* "MPI_COMM_WORLD" procs 1 2 3 4 5 6$'
    assert_matches "$(<all)" 'DefProcessGroup: .* "Node 2" procs 5 6$'
    assert_matches "$(<all)" 'DefProcessGroup: .* "MPI Communicator [0-9]+" procs [1-6] [1-6] [1-6]$'
    assert_matches "$(<all)" 'DefCollective: .* "MPI_Bcast" type ONE2ALL'
    assert_matches "$(<all)" 'DefCollective: .* "MPI_Allreduce" type ALL2ALL'
    assert_matches "$(<all)" 'DefCollective: .* "MPI_Barrier" type BARRIER'
    assert_equal "$(awk '
        $1 == "DefProcessGroup:" { for (i = NF; $i != "procs"; i--) member[$5, $i] = 1 }
        $1 == "DefCollective:" { is_rooted[$5] = $NF ~ /ONE/ }
        $2 == "BeginCollective:" && member[$8, $4] && (is_rooted[$6] ? member[$8, $12] : !$12) {
            begun[$4, $10] = 1
        }
        $2 == "EndCollective:" && begun[$4, $6]-- == 1 { whole++ }
        END { print whole }' all)" \
        "$(true_tally all | awk '/Bcast|Barrier|[rR]educe|[gG]ather|Alltoall/ { n += $3 } END { print n }')"
}

test_the_archive_does_not_depend_on_the_processes() {
    small_job
    assert_succeeds etl2otf 'node*/job.etl' -o one
    assert_contains "$stdout" 'Wrote one/job.etl_otf.otf'
    assert_true_archive one/job.etl_otf.otf all
    assert_succeeds on_processes 2 etl2otf 'node*/job.etl' --output two
    assert_succeeds on_processes 4 etl2otf 'node?/job.etl' --output=idle
    assert_succeeds on_nodes node2 node0 node1 -- etl2otf job.etl -o "$PWD/shared"
    assert_succeeds etl2otf 'node[0-9]/job.etl'
    gather
    for other in two idle shared all; do diff -r one $other; done
}

test_jobs_of_every_kind_are_true() {
    need_etl2otf
    local seed=0 options
    while read -ra options; do
        rm -rf node* out
        small_job --seed $((++seed)) "${options[@]}"
        assert_succeeds mpicsync 'node*/job.etl'
        assert_succeeds etl2otf -o out 'node*/job.etl'
        assert_true_archive out/job.etl_otf.otf all
        assert_succeeds etl2otf -o out 'node*/job.etl' --remove-intra-collective-events
        assert_true_archive out/job.etl_otf.otf outside
    done <<'JOBS'
--nodes 2 --ranks-per-node 1
--nodes 5 --ranks-per-node 3 --pointer 4 --windows 6.1
--nodes 64 --ranks-per-node 1 --steps 2
--wildcards --no-rank-events
--blind-wildcards
--no-packets
--one-way
JOBS
}

test_the_summary_adds_up_what_all_nodes_skipped() {
    small_job --blind-wildcards --no-packets
    assert_succeeds on_processes 2 etl2otf -o out 'node*/job.etl'
    local written
    written=$(records out/job.etl_otf.otf | grep -c ReceiveMessage)
    assert_matches "$stdout" "^Skipped wildcard .*: $(($(jq .messages.total truth.json) - written))$"
}

test_a_clock_behind_rank_0s_keeps_its_intervals() {
    small_job --nodes 8 --ranks-per-node 1
    jq -e '[.nodes[].offset_s] | min < -0.5' truth.json
    etl2otf -q -o out 'node*/job.etl'
    records out/job.etl_otf.otf | awk '$2 == "Enter:" && !seen[$6]++ { print $6 - 1, $1 }' | sort -n >starts
    assert_matches "$(<starts)" '^[1-7] 1$'
    # All ranks start at about the same true time.
    jq -r '.nodes[].offset_s' truth.json | paste starts - | awk '
        { start = $2 / 1e9 - $3 } NR == 1 { first = start } (start - first) ^ 2 > 0.01 { exit 1 }'
}

test_files_of_different_names_make_one_archive() {
    small_job
    mkdir 'my träces'
    for node in 0 1 2; do mv node$node/job.etl "my träces/host $((10 - node)).etl"; done
    assert_succeeds etl2otf 'my träces/*.etl'
    assert_true_archive 'my träces/host 10.etl_otf.otf' all
}

test_an_older_archive_is_replaced_whole() {
    small_job --ranks-per-node 6
    etl2otf -q -o out 'node*/job.etl'
    [[ -f out/job.etl_otf.12.events && -f out/job.etl_otf.a.events ]] || fail 'no hexadecimal names'
    touch out/job.etl_otf.{1.events.z,1.stats,notes,1.events.bak} out/other_otf.1.events
    small_job --nodes 2 --ranks-per-node 1
    etl2otf -q -o out 'node[01]/job.etl'
    assert_equal "$(find out -mindepth 1 -printf '%P\n' | sort)" \
        "$(printf '%s\n' job.etl_otf.{0.def,1.events,1.events.bak,2.events,notes,otf} other_otf.1.events)"
}

test_many_ranks_need_few_open_files() {
    small_job --nodes 16 --ranks-per-node 64 --steps 1
    (ulimit -n 32 && etl2otf -o out 'node*/job.etl' >summary)
    assert_matches "$(<summary)" '^Ranks: 1024$'
    assert_equal "$(tally out/job.etl_otf.otf)" "$(true_tally all)"
}

run_tests "$@"
