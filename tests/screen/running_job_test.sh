#!/usr/bin/env bash
# Following a job that has not merged its log, on a terminal.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/mishaps.sh"
. "$ROOT/tests/screen/tmux.sh"

test_reload_shows_what_came_since_and_keeps_the_options() {
    printf '1 0 enter MPI_Send\n2 0 leave MPI_Send\n2 0 enter work\n3 0 leave work\n' >log.txt
    make_clog2 app.clog2 1 <log.txt
    start_viewer 120 24 app.clog2.parts/
    await '^ .*app.clog2.parts +1 rank'
    await Send
    type_line ':convert --drop MPI_Send'
    await_gone 'Send|Converting'
    printf '3 0 enter MPI_Barrier\n5 0 leave MPI_Barrier\n' | cat log.txt - | make_clog2 app.clog2 1
    type_line ':reload'
    await 'Barrier'
    await 'reading app.clog2.parts'
    shows_no Send
}

both_receive() {
    [[ $(tviewer app.clog2 --report summary) == *Deadlock* ]]
}

await_deadlock() {
    press 1
    await 'Deadlock: rank 0 in MPI_Recv and rank 1 in MPI_Recv'
    await 'waiting for rank 1'
    await 'waiting for rank 0'
}

test_a_deadlock_shows_before_and_after_sigkill() {
    need_command tmux
    start_job deadlock
    until_true both_receive
    start_viewer 120 40 app.clog2
    trap 'end_job KILL; ui kill-server' EXIT
    await_deadlock
    end_job KILL
    type_line ':open app.clog2'
    await 'reading app.clog2.parts'
    await_deadlock
}

run_tests "$@"
