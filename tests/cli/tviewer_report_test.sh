#!/usr/bin/env bash
. "$(dirname "$0")/../support/lib.sh"
. "$(dirname "$0")/export_support.sh"

make_run() {
    make_trace "$1" <<EOF
state 0 0 $2 work
state 1 0 0.1234567890123 work
state 1 3 4 MPI_Recv
EOF
}

test_wrong_names_list_the_right_ones() {
    assert_fails 'summary, stats, .*, matches$' tviewer "$DEMO_TRACE" --report stat
    assert_equal "$status" 2
    assert_fails 'text, csv, json, dot$' tviewer "$DEMO_TRACE" --report stats --format xml
    assert_fails 'is for --report clusters' tviewer "$DEMO_TRACE" --report stats --format dot
    assert_fails "one of .*categories" tviewer "$DEMO_TRACE" --report stats --table nothing
    assert_fails 'with --report stats' tviewer "$DEMO_TRACE" --report waits --against "$DEMO_TRACE"
    assert_equal "$status" 2
    assert_succeeds tviewer "$DEMO_TRACE" --report STATS --format Csv --table Categories
}

test_json_says_what_it_is_about() {
    need_command jq
    assert_succeeds tviewer "$DEMO_TRACE" --report stats --format json --time 1ms..2ms --ranks 9,1-3
    assert_equal "$(jq -c '[.schema, .report, .scope]' stdout)" \
        '[1,"stats",{"file":"halo16.slog2","start_s":0.001,"end_s":0.002,"ranks":"1-3,9","map":"Process View"}]'
    assert_equal "$(jq -c '[.headline, .caveats, .tables | type]' stdout)" '["string","array","object"]'
    assert_succeeds tviewer "$DEMO_TRACE" --report stats --format json --table categories
    assert_equal "$(jq -c '.tables | keys' stdout)" '["categories"]'
}

test_csv_and_json_hold_the_same_figures_in_full() {
    need_command jq
    make_run run.slog2 2
    assert_succeeds tviewer run.slog2 --report stats --format csv --table ranks
    assert_contains "$stdout" ',0.1234567890123'
    tviewer run.slog2 --report stats --format json >report.json
    assert_equal "$(head -n 1 stdout)" "$(jq -r '.tables.ranks[0] | keys_unsorted | join(",")' report.json)"
    assert_equal "$(jq '.tables.ranks | length' report.json)" $(($(wc -l <stdout) - 1))
    assert_equal "$(jq -c '[.tables.ranks[] | select(.category == "work") | [.rank, .self_s]]' report.json)" \
        '[[0,2],[1,0.1234567890123]]'
}

test_a_thread_is_text_and_a_rank_is_a_number() {
    need_command jq
    make_trace threads.slog2 <<EOF
map "Thread View" world_rank thread
line 5 2 10
state 5 0 1 work
EOF
    assert_succeeds tviewer threads.slog2 --report stats --format json
    assert_equal "$(jq -c '.tables.ranks[0].rank' stdout)" '"2.10"'
}

test_text_cuts_long_tables_and_says_how_to_get_them_whole() {
    seq 0 29 | awk '{ print "state", $1, 0, 0.002, "work" }' | make_trace wide.slog2
    assert_succeeds tviewer wide.slog2 --report stats
    assert_contains "$stdout" '... and 10 more; --table ranks gives all 30'
    assert_succeeds tviewer wide.slog2 --report stats --table ranks
    assert_equal "$(grep -c ' work .* 2.00 ms' stdout)" 30
    assert_equal "$(grep ' work ' stdout | awk '{ print length }' | sort -u | wc -l)" 1
}

test_caveats_stay_out_of_csv() {
    make_trace skewed.slog2 <<EOF
state 0 2 3 MPI_Send
state 1 0 1 MPI_Recv
arrow 0 1 2 1 message
EOF
    run tviewer skewed.slog2 --report waits --format csv
    assert_equal "$status" 0
    assert_matches "$stderr" '^tviewer: note: .*mpicsync'
    assert_lacks "$stdout" mpicsync
    assert_succeeds tviewer skewed.slog2 --report waits
    assert_matches "$stdout" '^Note: .*mpicsync'
}

test_rows_that_are_streamed_all_arrive() {
    need_command jq
    seq 0 59999 | awk '{ print "state", $1 % 4, $1, $1 + 0.5, "work" }' | make_trace long.slog2
    assert_equal "$(tviewer long.slog2 --report matches --find work --format csv | wc -l)" 60001
    assert_succeeds tviewer long.slog2 --report matches --find work --format json
    assert_equal "$(jq '[.tables.matches[].start_s] == [range(60000)]' stdout)" true
    assert_matches "$(jq -r .headline stdout)" '60[,.]?0'
    assert_succeeds tviewer long.slog2 --report matches --find work
    assert_contains "$stdout" 'gives all 60000'
}

test_the_older_run_gets_the_same_time_and_ranks() {
    need_command jq
    make_run old.slog2 1
    make_run new.slog2 3
    assert_succeeds tviewer new.slog2 --report stats --against old.slog2 --format json \
        --ranks 0 --time 0.5..2.5s
    assert_equal "$(jq -c '.tables.changes[] | [.category, .old_self_s, .new_self_s]' stdout)" \
        '["work",0.5,2]'
    assert_equal "$(jq -r .against.file stdout)" old.slog2
    assert_fails 'absent.slog2' tviewer new.slog2 --report stats --against absent.slog2
    assert_fails 'old.slog2: --ranks 9 names none' \
        tviewer "$DEMO_TRACE" --report stats --against old.slog2 --ranks 9
}

test_dot_puts_each_cluster_in_a_subgraph() {
    need_command dot
    need_command jq
    make_trace pairs.slog2 <<EOF
$(for rank in 0 1 2 3; do echo "state $rank 0 9 work"; done)
arrow 0 2 1 2 message
arrow 2 0 3 4 message
arrow 1 3 1 2 message
EOF
    tviewer pairs.slog2 --report clusters --format dot 2>/dev/null | dot -Tjson >graph.json
    assert_equal "$(jq -c '. as $g | [.objects[] | select(.nodes) | [$g.objects[.nodes[]].label]]' graph.json)" \
        '[["0","2"],["1","3"]]'
    assert_equal "$(jq '.edges | length' graph.json)" 3
}

test_odd_names_stay_text_in_every_report() {
    need_command jq
    make_odd_names odd.slog2
    local report table
    for report in "${REPORTS[@]}"; do
        report_on odd.slog2 "$report" >report.txt
        assert_harmless report.txt
        report_on odd.slog2 "$report" --format json >report.json
        assert_harmless report.json
        for table in $(jq -r '.tables | keys[]' report.json); do
            report_on odd.slog2 "$report" --format csv --table "$table" >report.csv 2>/dev/null
            assert_harmless report.csv
            assert_equal "$(wc -l <report.csv)" "$(jq ".tables.\"$table\" | length + 1" report.json)"
            ! grep -E '(^|,)"?=' report.csv || fail "a formula in $report $table"
        done
    done
}

test_odd_names_can_be_read_back() {
    need_command jq
    make_odd_names odd.slog2
    assert_succeeds tviewer odd.slog2 --report stats --format csv
    assert_matches "$stdout" "^'=1\+1,"
    assert_matches "$stdout" '^"a,""b""",'
    assert_matches "$stdout" '^\\x1b\[31mred\\x07,'
    assert_succeeds tviewer odd.slog2 --report stats --format json
    assert_equal "$(jq '["=1+1", "a,\"b\"", "<script>", "back\\N\\", "\u001b[31mred\u0007"] -
        [.tables.categories[].category] | length' stdout)" 0
}

test_odd_names_are_drawn_as_they_are_by_dot() {
    need_command dot
    need_command jq
    make_odd_names odd.slog2
    tviewer odd.slog2 --report clusters --format dot --table states >graph.dot 2>/dev/null
    assert_harmless graph.dot
    assert_succeeds dot -Tjson graph.dot
    assert_equal "$(jq -c '["=1+1", "a,\"b\"", "<script>", "]]>", "back\\N\\", "bad\\xff\\xc3"] -
        [.objects[]._ldraw_[].text]' stdout)" '[]'
}

test_a_full_disk_is_one_line_and_a_closed_pipe_is_none() {
    assert_fails 'cannot write the output: No space' \
        bash -c "tviewer \"\$DEMO_TRACE\" --report stats >/dev/full"
    assert_succeeds read_one_byte report_on "$DEMO_TRACE" matches --format json
}

# The keys that the man page gives for a table, one a line.
documented_keys() {
    awk -v report="$1" -v table="$2" '
        $1 == ".Sh" || $1 == ".Ss" { in_report = $0 == ".Ss " report; in_table = 0 }
        $1 == ".It" && $2 == "Cm" { in_table = in_report && $3 == table }
        in_table && $1 == ".It" && $2 == "Li" { for (i = 3; i <= NF; i++) if ($i != ",") print $i }
    ' "$ROOT/man/tviewer-reports.7"
}

# assert_documented SECTION REPORT OPTION...
assert_documented() {
    local table tables
    tables=$(report_on "$DEMO_TRACE" "${@:2}" --format json | jq -r '.tables | keys_unsorted[]')
    assert_equal "$(awk -v report="$1" '$1 == ".Sh" || $1 == ".Ss" { inside = $0 == ".Ss " report }
        inside && $1 == ".It" && $2 == "Cm" { print $3 }' "$ROOT/man/tviewer-reports.7")" "$tables"
    for table in $tables; do
        report_on "$DEMO_TRACE" "${@:2}" --format csv --table "$table" >table.csv 2>/dev/null
        assert_equal "$1 $table: $(documented_keys "$1" "$table" | paste -sd,)" \
            "$1 $table: $(head -n 1 table.csv)"
    done
}

test_the_man_page_has_every_column_of_every_table() {
    need_command jq
    run tviewer "$DEMO_TRACE" --report nothing
    assert_equal "$(tr -d , <<<"${stderr##* of }")" "${REPORTS[*]}"
    local report
    for report in "${REPORTS[@]}"; do assert_documented "$report" "$report"; done
    assert_documented 'stats --against' stats --against "$DEMO_TRACE"
}

run_tests "$@"
