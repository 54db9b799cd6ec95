#!/usr/bin/env bash
. "$(dirname "$0")/../support/lib.sh"
. "$(dirname "$0")/export_support.sh"

test_every_report_works_on_every_corpus_file() {
    need_corpus
    need_command jq
    need_command nop
    local file report count=0
    while read -r file; do
        count=$((count + 1))
        echo "$file"
        for report in "${REPORTS[@]}"; do
            local options=(--report "$report")
            [[ $report != matches ]] || options+=(--find 'dur>1ms')
            tviewer "$file" "${options[@]}" >>all.txt
            tviewer "$file" "${options[@]}" --format csv >>all.csv 2>>notes
            tviewer "$file" "${options[@]}" --format json >>reports.json
        done
        tviewer "$file" --report clusters --format dot >>graphs.dot 2>>notes
    done < <(distinct_traces)

    assert_harmless all.txt
    assert_harmless all.csv
    assert_equal "$(grep -Eiw -- 'nan|inf' all.txt | head -n 3)" ''
    assert_equal "$(jq -r 'select(.headline != "") | .report' reports.json | wc -l)" $((8 * count))
    assert_succeeds nop -p graphs.dot
}

# Draws each page, and goes to the place of its first line.
test_every_panel_works_on_every_corpus_file() {
    need_corpus
    local file panel page commands
    while read -r file; do
        for panel in summary:1 stats:4 histogram:4 messages:4 waits:2 path:1 clusters:3 matches:1; do
            commands=(-c "${panel%:*}")
            for ((page = 0; page < ${panel#*:}; page++)); do
                commands+=(-c detail -c right -c down -c detail -c next-measure)
            done
            assert_succeeds tviewer "$file" --size 100x30 --find 'dur>1ms' "${commands[@]}"
            assert_matches "${stdout,,}" "─ .*[0-9] ${panel%:*}"
        done
    done < <(distinct_traces)
}

run_tests "$@"
