# shellcheck shell=bash
# Traces that several test files use. Source it after lib.sh.

# slow_rank_trace OUT RANKS SLOW STEPS [LEAF]: each step of 1 ms is compute, then MPI_Barrier.
slow_rank_trace() {
    awk -v ranks="$2" -v slow="$3" -v steps="$4" -v leaf="${5:-65536}" 'BEGIN {
        print "leaf", leaf
        for (step = 0; step < steps; step++)
            for (rank = 0; rank < ranks; rank++) {
                turn = (step + (rank == slow ? 0.9 : 0.3)) / 1000
                printf "state %d %.9f %.9f compute\n", rank, step / 1000, turn
                printf "state %d %.9f %.9f MPI_Barrier\n", rank, turn, (step + 1) / 1000
            }
    }' | make_trace "$1"
}

# ping_trace OUT: over 10 s, rank 0 sends to rank 1, which has waited since 1 s and then answers.
ping_trace() {
    make_trace "$1" <<'TRACE'
category arrow message ffffff "msg_tag=%d, msg_size=%d"
category state solve 228b22 "iteration %d"
category state MPI_Recv ff4500
category state MPI_Send 0000ff
state 0 0 4 solve 7
state 0 4 5 MPI_Send
state 0 5 10 MPI_Recv
state 1 0 10 main
state 1 1 6 MPI_Recv
state 1 8 9 MPI_Send
event 1 7 checkpoint
arrow 0 1 4.5 5.9 message 3 512
arrow 1 0 8.5 9.9 message 4 65536
TRACE
}

# text_log NAME: prints a text log whose one state has that name.
text_log() {
    echo "Category[ index=1 name=$1 topo=State color=(0,160,0,255,true) width=1 ]"
    echo 'Primitive[ TimeBBox(0,1) Category=1 (0, 0) (1, 0) ]'
}

# viewer_with_converter SCRIPT: makes bin/tviewer, beside a converter that is this shell script.
# It gets the arguments -q -o OUT -- LOG, and finds the real one in $CONVERTER.
viewer_with_converter() {
    mkdir -p bin
    cp "$BUILD/bin/tviewer" bin/
    printf '#!/bin/sh\nCONVERTER="%s"\n%s\n' "$BUILD/bin/traceTOslog2" "$1" >bin/traceTOslog2
    chmod +x bin/traceTOslog2
}
