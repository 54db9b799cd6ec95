#!/usr/bin/env bash
# --report messages and --report clusters, on traces whose answer is known.
. "$(dirname "$0")/../support/lib.sh"

SIZED='category arrow message ffffff "msg_tag=%d, msg_size=%d"'

# table FILE REPORT TABLE [OPTION...]: its rows as CSV.
table() {
    tviewer "$1" --report "$2" --table "$3" --format csv "${@:4}" | tr -d '\r' | tail -n +2
}

# total NAME: from what make_halo_clog2 printed.
total() {
    sed -n "s/.*\"$1\": \([0-9.]*\).*/\1/p" totals.json
}

make_halo() {
    make_halo_clog2 "$1" 40 run.clog2 "$2" >totals.json
    traceTOslog2 -q run.clog2 -o run.slog2
}

# two_groups RANKS AWK_GROUP: each rank sends 10 messages to each of its group, and 1 to its next.
two_groups() {
    {
        echo "$SIZED"
        awk -v n="$1" "function group(r) { return $2 }"'
            BEGIN { for (a = 0; a < n; a++) {
                print "state", a, 0, 20, "work"
                print "arrow", a, (a + 1) % n, 15, 16, "message", 0, 1000
                for (b = 0; b < n; b++)
                    for (i = 0; i < 10 && a != b && group(a) == group(b); i++)
                        print "arrow", a, b, i, i + 0.5, "message", 0, 8 } }'
    } | make_trace groups.slog2
}

test_pairs_have_exact_sums() {
    make_trace pairs.slog2 <<EOF
$SIZED
state 0 3 3.5 MPI_Send
state 1 1 4 MPI_Recv
arrow 0 1 3 4 message 7 100
state 0 5 5.5 MPI_Send
state 1 6 7 MPI_Recv
arrow 0 1 5 7 message 7 28
state 2 8 11 MPI_Send
state 0 10.5 11 MPI_Recv
arrow 2 0 8 11 message 7 4000
EOF
    assert_succeeds tviewer pairs.slog2 --report messages --format csv
    assert_equal "$(tr -d '\r' <stdout)" 'sender,receiver,messages,size_bytes,transfer_s,waited_s
0,1,2,128,3.0,2.0
2,0,1,4000,3.0,2.5'
    assert_equal "$(table pairs.slog2 messages pairs --time 4.5..7)" '0,1,1,28,2.0,0.0'
    assert_equal "$(table pairs.slog2 messages pairs --ranks 0,2)" '2,0,1,4000,3.0,2.5'
    assert_succeeds tviewer pairs.slog2 --report messages --ranks 0,2
    assert_contains "$stdout" 'left out: 2 of them'
}

test_backward_and_sizeless_messages_are_owned_up_to() {
    make_trace odd.slog2 <<EOF
$SIZED
state 0 0 9 work
state 1 0 9 work
arrow 0 1 1 2 message 0 64
arrow 0 1 4 3.75 message 0 0
arrow 0 1 6 5.5 message 0 0
arrow 1 0 7 8 plain
EOF
    assert_equal "$(table odd.slog2 messages pairs)" $'0,1,3,64,1.0,\n1,0,1,0,1.0,'
    assert_succeeds tviewer odd.slog2 --report messages --format json
    assert_matches "$stdout" 'Clocks disagree: 2 of 4 messages run backwards, by up to 500 ms.*mpicsync'
    assert_contains "$stdout" 'Bytes may be too low: size 0 is stored for 2'
    assert_contains "$stdout" 'Bytes are too low: no size is stored for 1 of 4'
}

test_a_trace_without_messages_says_so_and_has_behaviours() {
    printf 'state %s\n' '0 0 10 a' '1 0 10 b' '2 0 9.9 a' | make_trace quiet.slog2
    assert_succeeds tviewer quiet.slog2 --report messages
    assert_contains "$stdout" 'The trace has no messages.'
    assert_equal "$(table quiet.slog2 clusters ranks)" $'0,1,\n1,2,\n2,1,'
    assert_equal "$(table quiet.slog2 clusters dependency)" ''
}

test_messages_and_late_senders_equal_the_simulators_totals() {
    local ranks
    for ranks in 4 16 64; do
        make_halo $ranks $ranks
        table run.slog2 messages pairs >pairs.csv
        assert_equal "$(awk -F, '{ n += $3 } END { print n }' pairs.csv)" "$(total messages)"
        awk -F, -v true="$(total late_sender_s)" \
            '{ sum += $6 } END { exit (sum - true) ^ 2 > 1e-12 }' pairs.csv ||
            fail "time waited is not $(total late_sender_s):" "$(<pairs.csv)"
    done
}

test_behaviour_singles_out_the_slow_rank() {
    local ranks
    for ranks in 4 16 64; do
        make_halo $ranks $((ranks + 1))
        assert_matches "$(table run.slog2 clusters behaviour)" "^[0-9]+,1,$(total slow_rank),"
    done
}

test_two_groups_come_out_as_those_two() {
    two_groups 8 'r < 4'
    assert_equal "$(table groups.slog2 clusters dependency | cut -d, -f1-3,8-)" \
        $'1,4,0-3,123,2,3960,2000\n2,4,4-7,123,2,3960,2000'
    two_groups 10 'r % 2'
    assert_equal "$(table groups.slog2 clusters dependency | cut -d'"' -f2)" \
        $'0,2,4,6,8\n1,3,5,7,9'
    two_groups 16 'r < 8 || r == 12'
    assert_equal "$(table groups.slog2 clusters dependency | cut -d'"' -f2)" $'0-7,12\n8-11,13-15'
    assert_matches "$(table groups.slog2 clusters edges)" '^7,8,1,2,1,1000$'
}

# Both ranks run all four tasks, so only the states tell the two pipelines apart.
test_user_states_group_by_the_messages_between_them() {
    awk 'BEGIN {
        for (rank = 0; rank < 2; rank++) print "state", rank, 0, 100, "main"
        for (t = 0; t < 100; t += 10) {
            print "state 0", t, t + 2, "read\nstate 1", t, t + 3, "parse"
            print "state 0", t + 1, t + 2, "MPI_Send\nstate 1", t + 1, t + 3, "MPI_Recv"
            print "arrow 0 1", t + 1, t + 3, "message"
            print "state 1", t + 3, t + 5, "solve\nstate 0", t + 6, t + 9, "write"
            print "arrow 1 0", t + 3, t + 7, "message"
        }
        print "arrow 1 0 2 8 message" }' | make_trace tasks.slog2
    assert_equal "$(table tasks.slog2 clusters states | cut -d'"' -f2 | sort)" \
        $'read, parse\nsolve, write'
    assert_equal "$(table tasks.slog2 clusters state_edges | cut -d, -f1,2,5 | sort)" \
        $'parse,write,1\nread,parse,10\nsolve,write,10'
    # The state in which it arrives starts after the range.
    assert_equal "$(table tasks.slog2 clusters state_edges --time 12.5..14 | cut -d, -f1,2,5)" \
        'solve,write,1'
}

test_every_corpus_trace_has_as_many_messages_in_both_reports() {
    need_corpus
    local name file
    for name in $(corpus_traces | grep -E 'adlb|threads|backward|sample|many-comms|fpilog'); do
        file=$(corpus_file "$name")
        assert_equal "$(table "$file" clusters edges | cut -d, -f1,2,5)" \
            "$(table "$file" messages pairs | cut -d, -f1-3 | grep -v ',0$')"
        assert_matches "$(table "$file" clusters ranks)" '^[^,]+,1,'
    done
}

run_tests "$@"
