#!/usr/bin/env bash
# slog2filter and slog2updater.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/drawables.sh"
. "$ROOT/tests/support/traces.sh"

test_without_options_nothing_is_lost_and_self_times_become_true() {
    cp "$DEMO_TRACE" run.slog2
    assert_succeeds slog2filter run.slog2
    assert_contains "$stdout" $'TreeLeafByteSize = 65536\n'
    assert_contains "$stdout" $'\n\n\n\nNumber of Drawables = 7280\ntimeElapsed'
    assert_same_file <(drawables run.slog2.slog2 | sort) <(drawables run.slog2 | sort)
    assert_same_file <(slog2print -y --format csv run.slog2.slog2) <(slog2print -y --format csv run.slog2)
    # The steps' length less all that is inside them, from the simulator's totals.
    assert_equal "$(self_time run.slog2.slog2 step)" 0.001136
    assert_sound run.slog2.slog2
}

test_time_cuts_states_and_keeps_whole_messages() {
    ping_trace ping.slog2
    assert_succeeds slog2filter --time 4..8.75 -o part.slog2 ping.slog2
    assert_equal "$(drawables part.slog2 | sort)" 'MPI_Recv 4 6 1
MPI_Recv 5 8.75 0
MPI_Send 4 5 0
MPI_Send 8 8.75 1
checkpoint 7 7 1
main 4 8.75 1
message 4.5 5.9 0>1 msg_tag=3, msg_size=512'
    assert_equal "$(self_time part.slog2 main)" 2
}

test_ranks_keep_their_lines_on_every_communicator() {
    make_trace run.slog2 <<'TRACE'
map "Process View" world_rank
line 0 0
line 1 1
line 7 1
state 0 0 9 MPI_Recv
state 1 0 9 work
state 7 3 6 MPI_Bcast
arrow 1 0 1 2 message
composite both
state 0 10 11 MPI_Recv
state 1 10 12 MPI_Send
end
TRACE
    assert_succeeds slog2filter --ranks 1 -o part.slog2 run.slog2
    assert_equal "$(drawables part.slog2)" $'work 0 9 1\nMPI_Bcast 3 6 7\nMPI_Send 10 12 1'
    assert_equal "$(self_time part.slog2 work)" 6
    assert_contains "$(tviewer part.slog2)" '  1 rank  '
    assert_sound part.slog2
}

test_categories_go_by_index_or_by_name() {
    assert_succeeds slog2filter -r 71,73 --drop message --drop 'Wait*' -o part.slog2 "$DEMO_TRACE"
    assert_equal "$(drawables part.slog2 | cut -d' ' -f1 | sort -u | xargs)" 'MPI_Allreduce compute step'
}

test_every_older_version_is_brought_up_to_date() {
    local revision
    for revision in 0 1 2 3 4 5; do
        { echo "revision $revision" && echo 'leaf 200' && seq 40 | awk '{ print "state 0", $1, $1 + 0.5, "work" }'; } |
            make_trace old.slog2
        assert_succeeds slog2updater -o new.slog2 old.slog2
        assert_contains "$stdout" 'version = SLOG 2.0.6'
        assert_equal "$(drawables new.slog2)" "$(drawables old.slog2)"
        assert_equal "$(self_time new.slog2 work)" 20
    done
}

test_the_corpus_passes_through_whole() {
    need_corpus
    local name file
    for name in $(corpus_traces | grep -v 'header-only\|long-run\|cxx-names\|user-cargo'); do
        file=$(corpus_file "$name")
        assert_succeeds slog2filter -o new.slog2 "$file"
        assert_same_file <(slog2print --format csv new.slog2 | cut -d, -f3- | sort) \
            <(slog2print --format csv "$file" | cut -d, -f3- | sort)
        assert_sound new.slog2
    done
}

test_what_cannot_be_done_gets_one_line_and_no_output() {
    local offset
    offset=$({ echo leaf 200 && seq 0 39 | awk '{ print "state 0", $1, $1 + 1, "MPI_Recv" }'; } |
        make_trace --nodes run.slog2 | awk '$1 == 0 && $2 == 1 { print $5 }')
    assert_fails 'run.slog2: nothing of it is left' slog2filter --time 50..60 run.slog2
    assert_fails 'names none of its ranks' slog2filter --ranks 5 run.slog2
    assert_fails 'is the output too' slog2filter -o run.slog2 run.slog2
    echo '1 0 enter a' | make_clog2 run.clog2
    assert_fails 'run.clog2: is a CLOG2 log, which the output would' slog2filter -o run.clog2 run.slog2
    assert_fails 'give category indices' slog2filter -r MPI_Test run.slog2
    assert_fails 'name a trace' slog2filter
    overwrite run.slog2 $((offset + 38)) '\x7f\xff\xff\xff'
    assert_fails 'run.slog2: node ID\(0,1\): offset' slog2filter run.slog2
    [[ ! -e run.slog2.slog2 ]] || fail 'an output was left'
}

run_tests "$@"
