#!/usr/bin/env bash
# --report matches: the list of what find terms match.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"

# matches TRACE TERMS [OPTION...]: the rows as CSV, without the heading.
matches() {
    tviewer "$1" --report matches --find "$2" --format csv "${@:3}" | tail -n +2
}

test_states_and_messages_have_their_columns() {
    ping_trace ping.slog2
    assert_succeeds tviewer ping.slog2 --report matches --find 'dur>=4s rank=0' --format csv
    assert_equal "$stdout" 'name,rank,start_s,end_s,duration_s,peer,tag,size_bytes,info
solve,0,0.0,4.0,4.0,,,,iteration 7
MPI_Recv,0,5.0,10.0,5.0,,,,'
    assert_matches "$(matches ping.slog2 'from=1 size>=64k')" \
        '^message,1,8.5,9.9,1.4[0-9]*,0,4,65536,"msg_tag=4, msg_size=65536"$'
}

test_the_scope_keeps_what_starts_in_it() {
    ping_trace ping.slog2
    assert_equal "$(matches ping.slog2 mpi --time 4.5..9 | cut -d, -f1-2)" $'MPI_Recv,0\nMPI_Send,1'
    assert_equal "$(matches ping.slog2 send --ranks 1 | cut -d, -f1-2)" MPI_Send,1
}

test_a_star_lists_everything_in_order() {
    slow_rank_trace slow.slog2 8 3 400 2000
    matches slow.slog2 '*' >all.csv
    assert_equal "$(wc -l <all.csv)" 6400
    cut -d, -f3 all.csv | sort -gc
    assert_equal "$(matches slow.slog2 'compute dur>0.5ms' | cut -d, -f2 | uniq -c | xargs)" '400 3'
}

test_a_wrong_term_is_a_wrong_command_line() {
    assert_fails 'dur>soon: give a time' tviewer "$DEMO_TRACE" --report matches --find 'dur>soon'
    assert_equal "$status" 2
}

test_terms_that_cannot_match_say_why() {
    ping_trace ping.slog2
    assert_succeeds tviewer ping.slog2 --report matches --find 'Recv from=0'
    assert_contains "$stdout" 'find messages, not MPI_Recv'
}

# "dur>" skips subtrees by the weights of their previews, and "dur!=" cannot.
test_other_writers_previews_hide_no_long_state() {
    need_corpus
    local name trace least
    for name in $(corpus_traces | grep -E 'halo4|mandel|threads|mpiio-9|tau-back|v20'); do
        trace=$(corpus_file "$name")
        for least in 10us 1ms 100ms; do
            matches "$trace" "dur>$least" >pruned.csv
            matches "$trace" "dur!=..$least" | tee -a all.csv >plain.csv
            assert_same_file pruned.csv plain.csv
        done
    done
    (($(wc -l <all.csv) > 1000)) || fail 'too few long states to tell'
}

test_the_bookmarks_do_not_inherit_the_sorting_of_the_matches() {
    ping_trace ping.slog2
    local sorted=(ping.slog2 --size 120x40 -c bookmark -c 'find mpi' -c matches -c sort)
    assert_succeeds tviewer "${sorted[@]}"
    assert_contains "$stdout" 'name↑'
    assert_succeeds tviewer "${sorted[@]}" -c 'find dur>100s'
    assert_matches "$stdout" 'bookmark +rank'
}

test_the_find_command_lists_what_the_option_does() {
    slow_rank_trace wide.slog2 64 3 5
    local range
    for range in 'time 0..' 'time 10..25'; do
        assert_equal "$(tviewer wide.slog2 -c "$range" -c 'find mpi' --report matches)" \
            "$(tviewer wide.slog2 -c "$range" --find mpi --report matches)"
    done
}

test_the_panel_leaves_out_removed_rows() {
    assert_contains "$(tviewer "$DEMO_TRACE" --ranks 0-3 -c 'find allreduce' -c matches)" '20 match'
}

test_ranges_that_meet_share_no_match_and_no_message() {
    printf '%s\n' 'state 0 0 1 work' 'state 0 5 10 work' 'arrow 0 1 6 4 message' | make_trace run.slog2
    assert_equal "$(matches run.slog2 work --time 0..5 | wc -l) $(matches run.slog2 work --time 5..10 | wc -l)" '1 1'
    assert_contains "$(tviewer run.slog2 --report messages --time 0..5)" 'No message starts'
    assert_contains "$(tviewer run.slog2 --report messages --time 5..10)" '1 message'
}

test_a_stage_is_no_tag() {
    printf '%s\n' 'category arrow message ffffff "stage=%d, tag=%d"' 'arrow 0 1 1 2 message 3 7' |
        make_trace run.slog2
    assert_equal "$(matches run.slog2 tag=7 | cut -d, -f7)" 7
}

run_tests "$@"
