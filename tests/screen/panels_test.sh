#!/usr/bin/env bash
# The Legend, File, Detail and Help panels.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/screen/tmux.sh"

test_the_legend_has_the_true_totals() {
    start_viewer 100 30 "$DEMO_TRACE"
    press 2
    await 'MPI_Waitall +state +[0-9]+ +800 +103 ms +103 ms'
    await 'step +state +[0-9]+ +800 +247 ms'
    await 'MPI_Allreduce +state +[0-9]+ +80 +50.5 ms'
    await 'message +arrow +0 +1600'
}

test_the_legend_counts_on_until_previews_are_exact() {
    slow_rank_trace run.slog2 4 2 20000 4096
    start_viewer 80 24 run.slog2
    press 2
    await 'MPI_Barrier +state +[0-9]+ +80000 +44.0 s +44.0 s +55.0%'
    await 'preview *$'
}

test_the_legend_follows_its_scope() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2 --time 0..2
    press 2
    await 'scope: the view'
    await 'MPI_Recv .* 1 +1.00 s'
    press i
    await 'scope: the whole run'
    await 'MPI_Recv .* 2 +10.0 s'
    press i Tab Home V
    await 'scope: the marked range'
    await 'MPI_Recv .* 1 +3.00 s'
}

test_the_legend_sorts_hides_and_leads_to_the_timeline() {
    ping_trace ping.slog2
    start_viewer 80 24 ping.slog2
    press 2 o o o
    await 'name↑'
    press x
    await ' x checkpoint +hidden'
    await_gone '◆'
    press O Enter
    await 'solve  rank 0  0.000 to 4.000 s'
}

test_the_file_panel_explains_and_browses() {
    start_viewer 120 40 "$DEMO_TRACE"
    press 9 z
    await 'NumOfChildrenPerNode +2 +The most children'
    press j j Enter j Enter
    await 'Process View  16 lines; LineID → world_rank'
    await '^ +15 → 15 '
    press g j Enter
    await 'topo=Arrow .*info_fmt=msg_tag=%d, msg_size=%d'
    press g Enter j Enter j
    await '• +▸ ID\([0-9],1\) '
    press f q
    await '16 ranks  1.0 to [0-9.]+ ms'
}

test_detail_shows_a_composite_whole() {
    make_trace whole.slog2 <<'TRACE'
composite exchange
state 0 0 4 MPI_Send
state 1 2 9 MPI_Recv
end
TRACE
    start_viewer 80 24 whole.slog2
    press Home Enter
    await 'part of exchange  9.00 s'
    press Tab G Enter
    await '^▶ +1 '
}

# The id of the member's line reads AAAA in the file. The root's previews know no line BBBB.
test_a_member_on_a_line_that_the_trace_lacks_is_not_selected() {
    local offset
    {
        printf '%s\n' 'leaf 200' 'composite exchange' 'state 0 0 4 MPI_Send' \
            "state $((0x41414141)) 2 9 MPI_Recv" end
        seq 10 29 | awk '{ print "state 0", $1, $1 + 1, "MPI_Recv" }'
    } | make_trace whole.slog2
    offset=$(grep -abo AAAA whole.slog2 | awk -F: 'NR == 1 { print $1 }')
    overwrite whole.slog2 "$offset" BBBB
    start_viewer 80 24 whole.slog2
    press Home Enter
    await 'part of exchange  9.00 s'
    press Tab G Enter
    await 'MPI_Recv is on no timeline'
    press Tab b
    await 'MPI_Send did not wait'
}

test_help_lists_every_key() {
    start_viewer 100 260 "$DEMO_TRACE"
    press '?'
    await 'Reading the picture'
    local line shown
    shown=$(screen | tr -s ' ')
    while read -r line; do
        assert_contains "$shown" "$line"
    done < <(tviewer --keys | sed '/^Settings/,$d' | tr -s ' ')
    press q
    await_gone 'Reading the picture'
}

test_help_starts_with_the_panel_that_was_open_and_returns_to_it() {
    start_viewer 80 24 "$DEMO_TRACE"
    press 2 '?'
    await 'In the Legend panel'
    press G
    await 'clock error +A message that arrives before it is sent'
    press Escape
    await 'scope: the whole run'
}

run_tests "$@"
