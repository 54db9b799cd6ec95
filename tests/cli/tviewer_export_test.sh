#!/usr/bin/env bash
. "$(dirname "$0")/../support/lib.sh"
. "$(dirname "$0")/export_support.sh"

svg_texts() {
    xmllint --xpath '//*[local-name() = "text"]/text()' "$1"
}

# events FILTER: of the Chrome trace on standard output, as one array.
events() {
    jq -c "[.traceEvents[] | $1]" stdout
}

make_exchange() {
    make_trace exchange.slog2 <<EOF
category arrow message ffffff "tag=%d, size=%d"
category event mark ffff00 "reached step %d"
category state solve 00c000
state 0 0 0.004 solve
state 0 0.002 0.003 MPI_Send
state 1 0.001 0.0035 MPI_Recv
state 1 0.0035 0.004 solve
event 1 0.0005 mark 7
arrow 0 1 0.002 0.0035 message 5 4096
EOF
}

test_svg_has_states_arrows_events_ruler_and_legend() {
    need_command xmllint
    make_exchange
    assert_succeeds tviewer exchange.slog2 --svg out.svg -c 'color MPI_Recv #123456'
    local texts part
    texts=$(svg_texts out.svg)
    for part in 'Recv 2.50 ms' '2.0 ms' 'MPI_Recv 31%' mark message busy; do
        assert_contains "$texts" "$part"
    done
    assert_equal "$(grep -c 'class="e"' out.svg)" 2
    assert_equal "$(grep -c 'stroke="#1d2330".* d="M[^M]*L[^M]*"' out.svg)" 1

    # The call covers 1 to 3.5 of the 4 ms that the row's ground does.
    assert_equal "$(grep -m 3 -E 'fill="#(f1f2f4|123456)"' out.svg | sed 's/.*d="M//' |
        awk -F '[ HV]' 'NR == 1 { left = $1; width = $3 - $1 }
            NR == 3 { printf "%.2f %.2f", 4 * ($1 - left) / width, 4 * ($3 - left) / width }')" \
        '1.00 3.50'
}

test_svg_shows_the_view() {
    need_command xmllint
    make_exchange
    assert_succeeds tviewer exchange.slog2 --svg - --ranks 0 --time 1ms..3ms --hide send
    assert_contains "$stdout" '1 of 2 ranks · 1.00 to 3.00 ms · 1 hidden'
    assert_lacks "$stdout" Recv
    assert_lacks "$stdout" Send
    assert_succeeds tviewer "$DEMO_TRACE" --svg - -c 'coloring waiting' -c show-path
    assert_matches "$(svg_texts stdout)" '^waiting [1-9]'
    assert_contains "$(svg_texts stdout)" 'critical path'
    assert_equal "$(awk '/<g>/ { row++ } /#111111" d="M50 .*H90[0-9]/ { print row - 1 }' stdout)" 8
}

test_the_size_of_svg_depends_on_the_page_and_not_on_the_trace() {
    need_command xmllint
    seq 0 99999 | awk '{ print "state", $1 % 200, $1, $1 + 1 + $1 * 7 % 150, "work" $1 % 3 }' |
        make_trace large.slog2
    assert_succeeds tviewer large.slog2 --svg out.svg --size 60x20
    assert_equal "$(xmllint --xpath '/*/@width = 480 and /*/@height <= 320' out.svg)" true
    assert_contains "$(<out.svg)" '200 lines, 16 a row'
    (($(wc -c <out.svg) < 250000)) || fail "$(wc -c <out.svg) bytes"
}

test_odd_names_stay_text_in_svg() {
    need_command xmllint
    make_odd_names '<b>&.slog2'
    assert_succeeds tviewer '<b>&.slog2' --svg out.svg --size 200x30
    assert_harmless out.svg
    assert_succeeds xmllint --xpath 'string(/*)' out.svg
    local name
    for name in '=1+1' 'a,"b"' '<script>' ']]>' '&amp;' '\x1b[31mred' 'bad\xff' '<b>&.slog2'; do
        assert_contains "$stdout" "$name"
    done
    assert_equal "$(xmllint --xpath 'count(//*[local-name() = "script"])' out.svg)" 0
}

test_chrome_has_names_states_events_and_info() {
    need_command jq
    make_exchange
    assert_succeeds tviewer exchange.slog2 --chrome -
    assert_equal "$(events 'select(.ph == "M") | [.name, .pid, .args.name]')" \
        '[["process_name",1,"rank 0"],["thread_name",1,"rank 0"],["process_name",2,"rank 1"],["thread_name",2,"rank 1"]]'
    assert_equal "$(events 'select(.ph == "X" and .dur > 0) | [.name, .tid, .ts, .dur]')" \
        '[["solve",1,0,4000],["MPI_Recv",2,1000,2500],["MPI_Send",1,2000,1000],["solve",2,3500,500]]'
    assert_equal "$(events 'select(.ph == "i") | [.name, .s, .ts, .args]')" \
        '[["mark","t",500,{"info":"reached step 7"}]]'
}

test_a_flow_runs_from_inside_the_send_to_inside_the_receive() {
    need_command jq
    make_exchange
    assert_succeeds tviewer exchange.slog2 --chrome -
    assert_equal "$(events 'select(.cat == "message") | [.ph, .name, .tid, .ts, .id // .args, .bp // empty]')" \
        '[["X","send to 1",1,2000,{"tag":5,"size":4096}],["s","message",1,2000,1],["X","receive from 0",2,3499.999,{"tag":5,"size":4096}],["f","message",2,3499.999,1,"e"]]'
}

test_a_flow_never_ends_before_it_starts() {
    need_command jq
    make_trace skewed.slog2 <<EOF
state 0 1 2 MPI_Send
state 1 0 1 MPI_Recv
arrow 0 1 1 1 message
arrow 0 1 1.5 0.5 message
EOF
    assert_succeeds tviewer skewed.slog2 --chrome -
    assert_equal "$(events 'select(.id) | [.ph, .tid, .ts / 1e6]')" \
        '[["s",2,0.5],["s",1,1],["f",2,1],["f",1,1.5]]'
}

test_chrome_keeps_to_the_time_ranks_and_categories() {
    need_command jq
    make_exchange
    assert_succeeds tviewer exchange.slog2 --chrome - --ranks 1 --time 2ms..4ms --hide solve
    assert_equal "$(events 'select(.ph != "M") | [.name, .ts, .dur]')" \
        '[["MPI_Recv",2000,1500],["receive from 0",3499.999,0]]'
}

test_times_before_zero_are_shifted() {
    need_command jq
    echo 'state 0 -2 1 work' | make_trace early.slog2
    assert_succeeds tviewer early.slog2 --chrome -
    assert_equal "$(jq -c '[.otherData.origin_s, .traceEvents[-1].ts, .traceEvents[-1].dur]' stdout)" \
        '[-2,0,3000000]'
}

test_states_nest_on_each_thread_even_where_they_cross() {
    need_command jq
    seq 1 600 | awk '{ start = $1 * 7919 % 1000 * 1.001e-6
        printf "state %d %.9f %.9f work\n", $1 % 2, start, start + ($1 * 31 % 40 + 1) * 1.001e-6 }' |
        make_trace crossing.slog2
    assert_succeeds tviewer crossing.slog2 --chrome -
    assert_contains "$stdout" '(overlapping)'
    # As Perfetto reads it: in whole nanoseconds, cut off.
    jq -r '.traceEvents[] | select(.ph == "X") | [.tid, (.ts, .dur | . * 1000 | floor)] | @tsv' stdout |
        sort -k1,1n -k2,2n -k3,3nr >slices
    assert_equal "$(awk '$1 != tid { tid = $1; depth = 0 }
        { while (depth > 0 && ends[depth] <= $2) depth--
          bad += (depth > 0 && ends[depth] < $2 + $3) || $2 % 1001 || $3 % 1001
          ends[++depth] = $2 + $3 }
        END { print NR, bad }' slices)" '600 0'
}

test_odd_names_stay_text_in_chrome_json() {
    need_command jq
    make_odd_names odd.slog2
    assert_succeeds tviewer odd.slog2 --chrome out.json
    assert_harmless out.json
    assert_equal "$(jq -c '["=1+1", "a,\"b\"", "]]>", "back\\N\\", "two\nlines", "bad\ufffd\ufffd"] -
        [.traceEvents[].name]' out.json)" '[]'
}

test_a_trace_is_never_replaced() {
    make_exchange
    cp exchange.slog2 other.slog2
    ln -s exchange.slog2 link.svg
    assert_fails 'is a trace' tviewer exchange.slog2 --svg link.svg
    assert_fails 'is a trace' tviewer exchange.slog2 --chrome other.slog2
    assert_same_file exchange.slog2 other.slog2
    assert_fails 'nowhere/out.svg: cannot create' tviewer exchange.slog2 --svg nowhere/out.svg
}

test_svg_is_not_written_under_the_name_of_another_format() {
    local name
    for name in out.png out.svg.PDF; do
        assert_fails "writes SVG, not .${name##*.}; end the name in .svg" \
            tviewer "$DEMO_TRACE" --svg "$name"
        assert_equal "$status" 2
        [[ ! -e $name ]] || fail "$name was written"
    done
    assert_succeeds tviewer "$DEMO_TRACE" --svg out.png.svg
}

test_a_full_disk_leaves_the_older_file() {
    mkdir out
    local option
    for option in --svg --chrome; do
        echo older >out/file
        assert_fails 'out/file: cannot write' \
            bash -c "ulimit -Sf 4; tviewer \"\$DEMO_TRACE\" $option out/file"
        assert_equal "$(ls -A out) $(<out/file)" 'file older'
    done
    assert_fails 'new.svg: cannot write' \
        bash -c "ulimit -Sf 4; tviewer \"\$DEMO_TRACE\" -c 'export out/new.svg'"
    assert_equal "$(ls -A out)" file
    assert_succeeds read_one_byte tviewer "$DEMO_TRACE" --chrome -
}

test_every_corpus_file_can_be_exported() {
    need_corpus
    need_command jq
    need_command xmllint
    local file count=0
    while read -r file; do
        echo "$file"
        tviewer "$file" --svg "$((++count)).svg"
        tviewer "$file" --chrome - >>chrome.json
    done < <(distinct_traces)
    assert_succeeds xmllint --noout ./*.svg
    assert_equal "$(grep -Eilw 'nan|inf' ./*.svg)" ''
    assert_equal "$(jq '.traceEvents[-1].ts >= 0' chrome.json | grep -c true)" "$count"
}

test_the_screen_as_text_has_all_of_detail() {
    tviewer "$DEMO_TRACE" -c longest -c detail -c 'export detail.txt' >frame
    assert_equal "$(<detail.txt)" "$(head -n 23 frame)"
}

run_tests "$@"
