#!/usr/bin/env bash
# What a frame shows.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"

# row LABEL: that row of $stdout
row() {
    grep -aE "^ *$1 " <<<"$stdout" | head -n 1
}

test_without_a_terminal_one_frame_is_printed() {
    assert_succeeds tviewer "$DEMO_TRACE"
    assert_equal "$(wc -l <stdout)" 24
    assert_matches "$stdout" '^ halo16.slog2  16 ranks  all 15.4 ms  234 µs/cell +exact$'
    assert_matches "$stdout" '^ +8 .* 98%$'
    assert_matches "$stdout" '^  msgs .* 1600$'
    assert_contains "$stdout" 'MPI_Waitall 42%'
    assert_contains "$stdout" 'Rank 8 is busy 3.0× the median rank.'
    assert_lacks "$stdout" $'\e'
}

test_the_first_frame_names_the_slow_rank_of_a_simulated_run() {
    need_jumpshot
    local ranks slow
    for ranks in 16 256 1024; do
        slow=$(make_halo_clog2 $ranks 20 run.clog2 $ranks | sed -n 's/.*"slow_rank": \([0-9]*\).*/\1/p')
        java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -o "run$ranks.slog2" run.clog2 >/dev/null
        assert_succeeds tviewer "run$ranks.slog2" --size 80x24
        assert_matches "$stdout" "^ Rank $slow is busy ~?[23]\.[0-9]× the median rank"
    done
}

test_many_ranks_fold_and_the_outlier_keeps_a_row() {
    slow_rank_trace run.slog2 1024 700 3
    assert_succeeds tviewer run.slog2
    assert_contains "$stdout" '1024 ranks, 64 a row'
    assert_matches "$(grep -A1 ' 640-703 ' <<<"$stdout" | tail -n 1)" '^ +! 700 .* 90%$'
    assert_matches "$(row 0-63)" ' 30%$'
    assert_contains "$stdout" 'Rank 700 is busy 3.0× the median rank.'
}

test_a_rank_that_starts_late_is_not_busy_until_then() {
    printf 'state %s MPI_Barrier\n' '0 0 10' '1 0 10' '2 8 10' | make_trace late.slog2
    assert_succeeds tviewer late.slog2
    assert_matches "$(row 2)" ' 0%$'
    assert_contains "$stdout" 'No rank is much busier'
}

test_an_even_run_accuses_nobody() {
    slow_rank_trace run.slog2 8 -1 3
    assert_succeeds tviewer run.slog2
    assert_contains "$stdout" 'No rank is much busier than the rest; MPI takes 70%. Press 1 or 6 for more.'
}

test_what_whole_runs_leave_open_is_no_cut() {
    printf 'state 0 %s\n' '0 10 "solve (unfinished)"' '1 2 MPI_Barrier' \
        '9 10 "MPI_Finalize (unfinished)"' | make_trace open.slog2
    assert_succeeds tviewer open.slog2
    assert_contains "$stdout" 'No rank is much busier'
}

test_a_finding_says_that_it_is_of_hidden_ranks_too() {
    slow_rank_trace run.slog2 8 6 3
    assert_succeeds tviewer run.slog2 --ranks 0-3
    assert_matches "$stdout" 'Rank 6 is busy .* \(whole run\)\.'
}

test_the_share_of_folded_polls_is_an_estimate() {
    {
        echo 'category state "MPI_Test (polling)" ff0000 "calls=%l, inside=%E"'
        printf 'state %s 0 10 "MPI_Test (polling)" 1000 8\n' 0 1
    } | make_trace polls.slog2
    assert_succeeds tviewer polls.slog2
    assert_contains "$stdout" 'MPI takes ~100%'
}

test_a_large_trace_is_previewed_until_it_is_zoomed() {
    slow_rank_trace run.slog2 4 2 20000 4096
    assert_succeeds tviewer run.slog2 --color=256
    assert_contains "$stdout" preview
    assert_contains "$stdout" 'Rank 2 is busy ~3.0× the median rank.'
    # A preview wider than two cells would be dimmed: only the legend's colours may appear.
    assert_equal "$(grep -a '~[39]0%' stdout | grep -Eo '48;5;[0-9]+' | sort -u)" \
        "$(grep -a 'MPI_Barrier ~' stdout | grep -Eo '48;5;[0-9]+' | sort -u)"
    assert_equal "$(tviewer run.slog2 --color=256)" "$stdout"

    run tviewer run.slog2 --profile
    assert_matches "$stderr" '^survey scope=view resolution_s=[0-9.]+ nodes=[0-9]{2} '
    assert_succeeds tviewer run.slog2 --time 10s..10.002s
    assert_matches "$stdout" 'exact$'
    assert_contains "$(row 2)" ' compute 900 µs '
}

test_a_zoomed_frame_is_the_same_on_one_core() {
    need_command taskset
    slow_rank_trace run.slog2 4 2 20000 4096
    local core
    core=$(taskset -cp $$ | sed 's/.*[^0-9]//')
    assert_succeeds tviewer run.slog2 --time 10s..11s --color=256
    assert_contains "$stdout" 'Rank 2 is busy ~3.0× the median rank (whole run).'
    assert_equal "$(taskset -c "$core" tviewer run.slog2 --time 10s..11s --color=256)" "$stdout"
}

test_states_are_labelled_and_messages_drawn() {
    ping_trace ping.slog2
    assert_succeeds tviewer ping.slog2 --size 100x24
    assert_contains "$(row 0)" ' solve 4.00 s '
    assert_contains "$(row 1)" ' Recv 5.00 s '
    assert_matches "$stdout" '•.*▲'
    assert_matches "$stdout" '▼.*◆.*•'
    assert_matches "$stdout" '[⠉⠒⠤]{3}'
}

test_an_edge_is_true_to_an_eighth_of_a_cell() {
    # 66 columns of a second each; the edge is three eighths into the eleventh.
    printf 'state 0 0 10.375 MPI_Recv\nstate 0 10.375 66 MPI_Send\n' | make_trace edge.slog2
    assert_succeeds tviewer edge.slog2 --color=256
    local line
    line=$(sed 's/\x1b\[[0-9;]*m//g' stdout | grep -m1 ▍)
    assert_equal "${line:7+10:1}" ▍
}

test_a_dense_row_shows_the_share_of_mpi_as_a_band() {
    slow_rank_trace run.slog2 16 -1 660
    assert_succeeds tviewer run.slog2 --color=256
    assert_matches "$stdout" '▆{66}'
}

test_a_hidden_state_gives_its_cells_to_its_parent() {
    ping_trace ping.slog2
    assert_succeeds tviewer ping.slog2 --hide 'mpi_r*' --hide Send
    assert_contains "$stdout" '2 hidden'
    assert_matches "$(row 1)" ' main 10.0 s .* 40%$'
    assert_lacks "$(row 0)$(row 1)" Recv
}

test_a_tight_run_of_polls_is_not_busy_time() {
    awk 'BEGIN { for (i = 0; i < 1000; i++) {
        printf "state 0 %.9f %.9f MPI_Test\n", i * 5e-6, i * 5e-6 + 1e-6
        if (i % 10 == 0) printf "state 1 %.9f %.9f MPI_Test\n", i * 5e-6, i * 5e-6 + 1e-6
    } }' | make_trace polls.slog2
    assert_succeeds tviewer polls.slog2
    assert_matches "$(row 0)" ' 0%$'
    assert_matches "$(row 1)" ' 97%$'
}

test_a_message_that_runs_backwards_is_red() {
    printf 'state 0 0 9 a\nstate 1 0 9 a\narrow 0 1 %s message\n' '5 3' | make_trace back.slog2
    printf 'state 0 0 9 a\nstate 1 0 9 a\narrow 0 1 %s message\n' '3 5' | make_trace forth.slog2
    assert_contains "$(tviewer back.slog2 --color=256)" '38;5;203m'
    assert_lacks "$(tviewer forth.slog2 --color=256)" '38;5;203m'
}

test_time_and_ranks_choose_the_view() {
    assert_succeeds tviewer "$DEMO_TRACE" --size 120x32 --time 5ms..5.8ms --ranks 5-7,9
    assert_contains "$stdout" '4 of 16 ranks  5.00 to 5.80 ms'
    assert_matches "$stdout" '^ +ms │5.0 +│5.1 '
    assert_equal "$(grep -Eo '^ +[0-9]+ ' <<<"$stdout" | xargs)" '5 6 7 9'
}

test_deep_in_the_ruler_counts_from_a_base() {
    echo 'state 0 0 4000 run' | make_trace long.slog2
    assert_succeeds tviewer long.slog2 --time 3600.00002..3600.00008
    assert_matches "$stdout" '^ +µs 3600.0000 s .*│\+40 +│\+50 '
}

test_view_maps_arrange_the_rows() {
    make_trace maps.slog2 <<'TRACE'
map "Process View" world_rank
line 0 0
line 1 1
line 7 1
map "Communicator View" commID comm_rank
line 0 0 0
line 1 0 1
line 7 3 0
state 0 0 9 MPI_Recv
state 1 0 9 work
state 7 3 6 MPI_Bcast
TRACE
    assert_succeeds tviewer maps.slog2
    assert_matches "$(row 1)" 'work.*Bcast.* 67%$'
    assert_succeeds tviewer maps.slog2 --map communicator
    assert_contains "$(row 3.0)" Bcast
    assert_equal "$(tviewer maps.slog2 -v 1)" "$stdout"
}

test_a_wide_frame_has_the_sidebar_and_the_matrix() {
    assert_succeeds tviewer "$DEMO_TRACE" --size 200x50
    assert_matches "$stdout" '│ +w MPI_Waitall +800 +41\.[0-9]%$'
    assert_matches "$stdout" '│ •▼ message +1600$'
    assert_contains "$stdout" 'Messages  sender ↓ receiver →'
}

test_shrinking_drops_parts_in_order() {
    assert_succeeds tviewer "$DEMO_TRACE" --size 80x14
    assert_lacks "$stdout" msgs
    assert_matches "$stdout" '^ +MPI '
    assert_succeeds tviewer "$DEMO_TRACE" --size 40x10
    assert_equal "$(grep -cE '^ +MPI |busy$' <<<"$stdout")" 0
    assert_contains "$stdout" 'Rank 8 is busy'
}

test_ascii_is_all_ascii_and_follows_the_locale() {
    ping_trace ping.slog2
    assert_succeeds tviewer ping.slog2 --ascii
    assert_equal "$(LC_ALL=C tr -d '\n -~' <stdout)" ''
    assert_matches "$stdout" 'v.*\*.*o'
    assert_equal "$(LC_ALL=C tviewer ping.slog2)" "$stdout"
    assert_contains "$(tviewer ping.slog2 --lines box)" ──┐
}

test_each_number_of_colours_uses_only_its_own() {
    assert_contains "$(tviewer "$DEMO_TRACE" --color)" ';48;5;166m'
    assert_contains "$(tviewer "$DEMO_TRACE" --color=direct)" ';48;2;'
    assert_succeeds tviewer "$DEMO_TRACE" --color=8
    assert_equal "$(grep -Eo $'\e''\[[0-9;]*m' stdout | grep -cvE '\[0(;[1247])*(;3[0-7])?(;4[0-7])?m')" 0
    assert_contains "$stdout" ';42m'
}

test_white_categories_get_colours_of_their_own() {
    local name start=0
    for name in MPI_Gather MPI_Scan MPI_Probe; do
        echo "category state $name ffffff"
        echo "state 0 $start $((start += 9)) $name"
    done | make_trace white.slog2
    assert_succeeds tviewer white.slog2 --color=256
    assert_equal "$(grep -a 'MPI_Gather 33%' stdout | grep -Eo '48;5;[0-9]+' | sort -u | wc -l)" 3
}

test_names_stay_text() {
    local file=$'a\e[2J é.slog2'
    printf '%s\n' 'state 0 0 9 "x\x1b[31m\x07\x0a\xc2\x9b\xff\xe2\x80\xaey"' 'state 1 0 9 計算é' |
        make_trace "$file"
    assert_succeeds tviewer "$file" --size 200x30
    assert_contains "$stdout" 'a?[2J é.slog2'
    assert_contains "$(row 0)" ' x?[31m?????y 9.00 s '
    assert_contains "$(row 1)" ' 計算é 9.00 s '
    assert_equal "$(tr -dc '\000-\011\013-\037' <stdout | wc -c)" 0
    # Wide characters must not push the rest of their line along.
    assert_equal "$(row 1 | sed 's/│.*//' | wc -L)" "$(row 0 | sed 's/│.*//' | wc -L)"
}

run_tests "$@"
