#!/usr/bin/env bash
# Cell modes, colourings, the filter, the drawn path, and commands on categories.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"

# frame FILE COMMAND...
frame() {
    local command options=()
    for command in "${@:2}"; do options+=(-c "$command"); done
    assert_succeeds tviewer "$1" --frame --size "${SIZE:-80x24}" ${FLAG:+"$FLAG"} "${options[@]}"
}

# cells LABEL: that row of $stdout, without its label and its busy figure.
cells() {
    grep -aE "^ +$1 .*%$" <<<"$stdout" | head -n 1 | sed -E "s/^ +$1 //; s/ +~?[0-9]+%$//"
}

title() {
    head -n 1 <<<"$stdout"
}

# refused REGEX COMMAND
refused() {
    assert_fails "$1" tviewer "$DEMO_TRACE" --frame -c "$2"
}

# phased_trace OUT STEPS: main holds setup and then solve; each step of solve is mostly MPI_Recv.
phased_trace() {
    awk -v steps="$2" 'BEGIN {
        print "leaf 2048\nstate 0 0 2 main\nstate 0 0 1 setup\nstate 0 1 2 solve"
        for (i = 0; i < steps; i++) {
            printf "state 0 %.9f %.9f MPI_Bcast\n", (i + 0.1) / steps, (i + 1) / steps
            printf "state 0 %.9f %.9f iteration\n", 1 + i / steps, 1 + (i + 1) / steps
            printf "state 0 %.9f %.9f MPI_Recv\n", 1 + (i + 0.1) / steps, 1 + (i + 1) / steps
        }
    }' | make_trace "$1"
}

# polled_trace OUT POLLS: one short send, in the middle.
polled_trace() {
    awk -v polls="$2" 'BEGIN {
        print "leaf 2048"
        for (i = 0; i < polls; i++)
            printf "state 0 %.4f %.4f %s\n", i, i + 0.9, i == polls / 2 + 1 ? "MPI_Send" : "MPI_Test"
    }' | make_trace "$1"
}

test_dominant_cells_are_one_colour() {
    slow_rank_trace run.slog2 16 1 500
    FLAG=--color=256 frame run.slog2
    assert_contains "$stdout" '▆▆▆▆'
    FLAG=--color=256 frame run.slog2 'cells dominant'
    assert_lacks "$(tail -n +4 <<<"$stdout")" '▆▆▆▆'
    assert_contains "$(title)" dominant
}

test_the_stack_is_cut_in_real_states_and_previews_alike() {
    local steps
    for steps in 100 36000; do
        phased_trace run.slog2 $steps
        frame run.slog2 'cells outer'
        assert_matches "$(cells 0)" 'setup 1.00 s.*solve 1.00 s'
        assert_matches "$stdout" 'setup ~?50%'
        frame run.slog2 'depth 1'
        assert_matches "$(cells 0)" 'main 2.00 s'
        assert_contains "$(title)" 'depth 1'
        frame run.slog2 'depth 3'
        assert_matches "$(cells 0)" '^B{32}[Bb]\.{33}$'
        frame run.slog2 'depth 4'
        assert_matches "$(cells 0)" '^B{32}[Bb][Rr]R{32}$'
    done
    assert_matches "$(title)" 'preview$'
}

test_one_send_among_many_polls_shows_as_rare() {
    local polls
    for polls in 2000 108000; do
        polled_trace run.slog2 $polls
        frame run.slog2
        assert_matches "$(cells 0)" '^T{66}$'
        frame run.slog2 'cells rare'
        assert_matches "$(cells 0)" '^T{32,34}ST{31,33}$'
    done
    assert_matches "$(title)" 'rare .*preview$'
}

test_classes_merge_their_categories() {
    printf 'state 0 %s\n' '0 2 MPI_Send' '2 4 MPI_Recv' '4 6 MPI_Bcast' '6 7 work' '7 10 MPI_File_read' |
        make_trace run.slog2
    SIZE=120x24 frame run.slog2 'coloring class'
    assert_matches "$stdout" '\. compute 10% +p point-to-point 40% +c collective 20% +i I/O 30%'
    assert_contains "$(title)" 'by class'
    SIZE=160x30 frame run.slog2 'coloring CLASS'
    assert_matches "$stdout" '│  p point-to-point +40.0%'
}

test_waiting_is_told_from_the_rest_of_a_call() {
    ping_trace ping.slog2
    frame ping.slog2 'coloring waiting'
    # Rank 1 waits from 1 s to 4 s, and rank 0 from 5 s to 8 s.
    assert_contains "$stdout" 'w waiting 30%'
    assert_contains "$stdout" 'm other MPI 30%'
    assert_matches "$(cells 1)" 'W{5}w?m?M{5}'
}

test_durations_have_a_scale_that_previews_share() {
    local steps
    for steps in 200 27000; do
        slow_rank_trace run.slog2 2 1 $steps 2048
        frame run.slog2 'coloring duration'
        assert_matches "$stdout" '6 100 µs\+|7 300 µs\+'
        assert_matches "$(cells 1)" '^7{66}$'
    done
}

test_the_path_crosses_to_the_rank_waited_for() {
    make_trace ping.slog2 <<'TRACE'
state 0 0 4 work
state 0 4 5 MPI_Send
state 1 0 5 MPI_Recv
state 1 5 10 work
arrow 0 1 4.5 4.9 message
TRACE
    frame ping.slog2 show-path 'hide message'
    assert_matches "$(grep -aA1 '^ *0 ' <<<"$stdout" | tail -n 1)" '^ {7}▔{26}.?$'
    assert_matches "$(grep -aA1 '^ *1 ' <<<"$stdout" | tail -n 1)" '^ {30,}.?▔{39}$'
    assert_contains "$(title)" path
    assert_contains "$stdout" '━━ path'
}

test_the_path_goes_through_rows_that_touch_and_through_folds() {
    slow_rank_trace run.slog2 256 100 5
    frame run.slog2 show-path
    assert_matches "$(cells '! 100')" '━━━ compute ━━━'
    assert_matches "$(cells '96-1[0-9]+')" '━{8}'
    assert_lacks "$(cells 32-63)" '━━'
    FLAG=--ascii frame run.slog2 show-path
    assert_matches "$(cells '! 100')" '~~~ compute ~~~'
}

test_only_what_matches_is_drawn() {
    ping_trace ping.slog2
    frame ping.slog2 'only send rank=1'
    assert_matches "$(cells 1)" '^ {50,}[Ss]+$'
    assert_equal "$(cells 0)" ''
    assert_contains "$(title)" 'only send rank=1'
    frame ping.slog2 'only send' only
    assert_lacks "$(title)" only
    assert_contains "$(cells 0)" Recv
}

test_a_term_that_previews_cannot_answer_has_the_states_read() {
    slow_rank_trace run.slog2 2 1 27000 2048
    frame run.slog2 'only compute rank=1'
    assert_matches "$(title)" 'preview$'
    assert_equal "$(cells 0)" ''
    frame run.slog2 'only dur>0.8ms'
    assert_matches "$(title)" 'exact$'
    assert_equal "$(cells 0)" ''
    assert_matches "$(cells 1)" '^\.{66}$'
}

test_a_colour_is_taken_by_name_or_by_number() {
    FLAG=--color=direct frame "$DEMO_TRACE" 'color waitall #123456' 'color compute Dark Red'
    assert_contains "$stdout" '2;18;52;86'
    assert_contains "$stdout" '2;139;0;0'
    FLAG=--color=direct frame "$DEMO_TRACE" 'color waitall #123456' 'color waitall default'
    assert_lacks "$stdout" '2;18;52;86'
}

test_a_new_name_shows_everywhere_and_keeps_the_class() {
    frame "$DEMO_TRACE" 'rename MPI_Waitall halo exchange' 'rename halo exchange échange' legend
    assert_matches "$stdout" 'échange +state'
    assert_matches "$stdout" '^(↓| ) +8 .* 9[78]%$'
    local report
    for report in stats waits; do
        assert_succeeds tviewer "$DEMO_TRACE" --report $report --format csv
        local before=$stdout
        assert_succeeds tviewer "$DEMO_TRACE" -c 'rename waitall halo' -c 'rename allreduce sum' \
            --report $report --format csv
        before=${before//MPI_Waitall/halo}
        assert_equal "$stdout" "${before//MPI_Allreduce/sum}"
    done
}

test_names_can_be_swapped() {
    frame "$DEMO_TRACE" 'rename "compute" "MPI_Waitall"' 'rename "MPI_Waitall" "compute"'
    assert_matches "$stdout" 'compute 42% .* MPI_Waitall 36%'
}

test_patterns_hide_and_show() {
    frame "$DEMO_TRACE" 'hide MPI_*' 'show isend' 'show irecv' 'show ALLREDUCE' 'show *'
    assert_lacks "$(title)" hidden
    printf '%s\n' 'state 0 0 1 "a[1] *"' 'state 0 1 2 "a1 b"' | make_trace odd.slog2
    frame odd.slog2 'hide "a\[1] \*"'
    assert_contains "$(title)" 'a[1] * hidden'
}

test_the_legend_counts_folded_polls_in_full() {
    make_trace run.slog2 <<'TRACE'
category state "MPI_Test (polling)" ff0000 "calls=%l, inside=%E"
state 0 0 1 "MPI_Test (polling)" 5000 0.5
state 0 2 3 "MPI_Test (polling)" 1234 0.5
TRACE
    frame run.slog2 legend
    assert_matches "$stdout" 'MPI_Test \(polling\) +state +[0-9]+ +6234 '
}

test_wrong_words_are_refused() {
    refused 'mix, dominant, outer or rare' 'cells fancy'
    refused 'category, class, waiting or duration' 'coloring c'
    refused 'depth takes a number' 'depth -1'
    refused 'depth takes a number' 'depth 2x'
    refused "'reddish' is no colour" 'color compute reddish'
    refused "no category is called 'nothing'" 'color nothing red'
    refused 'NAME COLOR' 'color red'
    refused 'several categories' 'rename MPI_* call'
    refused 'at most 127 bytes' "rename compute $(printf 'x%.0s' {1..200})"
    refused "no category is called 'nothing'" 'hide nothing'
    refused 'dur' 'only dur>soon'
}

run_tests "$@"
