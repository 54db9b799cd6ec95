#!/usr/bin/env bash
# The wait of the selected call, and the key that follows it.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/screen/tmux.sh"

# Rank 0 waits for rank 1, which waited for rank 2.
start_on_chain() {
    make_trace chain.slog2 <<'TRACE'
state 0 0 14 MPI_Recv
state 1 0 9 MPI_Recv
state 1 9 12 pack
state 1 12 13 MPI_Send
state 2 0 8 solve
state 2 8 9 MPI_Send
arrow 2 1 8.5 8.9 message
arrow 1 0 12.5 13.9 message
TRACE
    start_viewer 120 32 chain.slog2
}

test_b_follows_a_chain_of_waits_to_its_start() {
    start_on_chain
    press b
    await 'Select a call first'
    click_on 'Recv 14'
    await 'MPI_Recv  rank 0 .* waited 12.0 s for rank 1'
    press b
    await "MPI_Recv waited 12.0 s for rank 1's MPI_Send; rank 1 was in MPI_Recv"
    press b
    await '4.00 s before that MPI_Send, rank 1 waited 8.00 s here for rank 2'
    press b
    await "MPI_Recv waited 8.00 s for rank 2's MPI_Send; rank 2 was in solve"
    press b
    await 'MPI_Send did not wait, nor did rank 2 before it: the chain ends here'
    press u
    await 'MPI_Recv  rank 1 '
}

test_b_tells_the_call_waited_for_from_earlier_ones_of_its_name() {
    make_trace queue.slog2 <<'TRACE'
state 0 0 4 MPI_Recv
state 0 4 8 MPI_Recv
state 0 8 10 MPI_Recv
state 1 0 10 MPI_Ssend
arrow 1 0 0.5 9.5 message
TRACE
    start_viewer 120 32 queue.slog2
    click_on 'Ssend 10'
    press b
    await "waited 8.00 s for rank 0's MPI_Recv; rank 0 was in MPI_Recv, in earlier calls of it"
}

test_b_goes_from_mpi_init_to_the_rank_that_starts_last() {
    printf 'state %s MPI_Init\n' '0 0 10' '1 8 10' '2 3 9' | make_trace late.slog2
    start_viewer 120 32 late.slog2
    click_on 'Init 10'
    press b
    await "MPI_Init waited 8.00 s for rank 1's MPI_Init"
}

test_b_goes_from_a_call_that_hangs_to_where_its_peer_stopped() {
    make_trace hang.slog2 <<'TRACE'
category state "MPI_Recv (unfinished)" ff0000 "peer=%d, tag=%d"
state 0 0 10 "MPI_Recv (unfinished)" 1 7
state 1 0 1 MPI_Comm_rank
state 1 1 9 solve
TRACE
    start_viewer 120 32 hang.slog2
    click_on 'Recv '
    press b
    await 'waited 10.0 s for rank 1; rank 1 was in solve'
    press Enter
    await 'solve  rank 1 '
}

test_detail_gives_the_wait_and_the_place_among_its_kind() {
    start_on_chain
    click_on 'Recv 14'
    press Enter
    await "late sender: waited 12.0 s for rank 1's MPI_Send; rank 1 was in MPI_Recv"
    await "1.22 times the mean \(11.5 s\) of the run's 2 calls"
}

run_tests "$@"
