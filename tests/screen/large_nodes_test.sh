#!/usr/bin/env bash
# Keys whose work takes longer than a frame, since each look into the file is slow.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/screen/tmux.sh"

# Rank 0 waits for rank 1, which waited for rank 2, while rank 3 fills one large node.
start_on_crowded_chain() {
    {
        echo "state 0 0 14 MPI_Recv
state 1 0 9 MPI_Recv
state 1 12 13 MPI_Send
state 2 8 9 MPI_Send
arrow 2 1 8.5 8.9 message
arrow 1 0 12.5 13.9 message"
        awk 'BEGIN { for (i = 0; i < 140000; i++) print "state 3", i / 1e4, (i + 0.5) / 1e4, "pack" }'
    } | make_trace plain.slog2
    assert_succeeds slog2filter -ls 4m -o crowded.slog2 plain.slog2
    start_viewer 120 32 crowded.slog2
    click_on 'Recv 14'
    await 'MPI_Recv  rank 0 .* waited 12.0 s for rank 1'
}

test_keys_typed_ahead_are_all_followed_and_can_be_undone() {
    start_on_crowded_chain
    ui send-keys -l bbb
    await "MPI_Recv waited 8.00 s for rank 2's MPI_Send"
    press u
    await 'MPI_Recv  rank 1 '
}

test_a_message_is_followed_and_detail_tells_the_wait() {
    start_on_crowded_chain
    press '['
    await 'MPI_Send  rank 1 '
    press ']'
    await 'MPI_Recv  rank 0 '
    press Enter
    await "[Ll]ate sender: .*waited 12.0 s"
}

run_tests "$@"
