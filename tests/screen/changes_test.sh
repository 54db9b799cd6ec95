#!/usr/bin/env bash
# The file changes while the viewer has it open.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

# Two runs whose nodes lie at the same offsets, so that either's are sound in the other's tree.
open_one_of_two_runs() {
    slow_rank_trace run.slog2 4 1 200 1024
    slow_rank_trace other.slog2 4 2 200 1024
    touch -d yesterday run.slog2
    start_viewer 140 24 run.slog2
    await 'Rank 1 '
}

visit_every_panel() {
    press 1 2 3 4 5 6 7 8 9
}

test_a_file_that_shrinks_gives_a_warning() {
    open_one_of_two_runs
    truncate -s 200 run.slog2
    press w
    await 'Warning: the file shrank while it was open'
    type_line ':export lost.json'
    await 'Wrote lost.json, .* parts are missing'
    visit_every_panel
    type_line :quit
    await 'status=1'
    await '^tviewer: warning: run.slog2: the file shrank while it was open; open it again$'
}

test_another_trace_written_over_it_is_never_taken_for_it() {
    open_one_of_two_runs
    cat other.slog2 >run.slog2
    press w
    await 'Warning: the file changed while it was open; open it again with :reload'
    await 'damaged *$'
    type_line :reload
    await 'Rank 2 '
    type_line :quit
    await 'status=0'
}

test_noise_written_over_it_ends_in_one_line() {
    open_one_of_two_runs
    tr '\000-\377' '\001-\377\000' <other.slog2 >run.slog2
    visit_every_panel
    type_line :reload
    await 'run.slog2: is no trace or log'
    type_line :quit
    await 'status=1'
    await '^tviewer: warning: run.slog2: the file changed while it was open'
}

test_a_replaced_file_is_shown_as_it_was() {
    open_one_of_two_runs
    mv other.slog2 run.slog2
    press w
    await 'The file was replaced. This is the old one; :reload reads the new'
    press F
    await 'Rank 1 '
    type_line :reload
    await 'Rank 2 '
    type_line :quit
    await 'status=0'
}

test_a_removed_file_stays_readable() {
    open_one_of_two_runs
    rm run.slog2
    type_line :reload
    await 'run.slog2: No such file'
    press 1
    await 'MPI_Barrier'
    type_line :quit
    await 'status=0'
}

run_tests "$@"
