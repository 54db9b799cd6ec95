#!/usr/bin/env bash
# What tviewer makes of the files and options that it is given.
. "$(dirname "$0")/../support/lib.sh"

# around_a_call FILE: a range of time around the state in the middle of the file's list.
around_a_call() {
    slog2print -s "$1" | grep -ao '^[0-9]*: [A-Za-z]*\[ infobox\[ TimeBBox([^)]*)' |
        awk -F'[(,)]' '$3 > $2 { start[++n] = $2; end[n] = $3 } END {
            middle = int((n + 1) / 2); width = end[middle] - start[middle]
            printf "%.12f..%.12f", start[middle] - width, end[middle] + width }'
}

test_every_corpus_file_opens_whole_and_zoomed_to_a_call() {
    need_corpus
    local name file
    for name in $(corpus_traces | grep -v header-only); do
        file=$(corpus_file "$name")
        assert_succeeds tviewer "$file" --size 120x40
        assert_matches "$stdout" '^ .*  all [0-9.]+ .?s .* exact$'
        assert_matches "$stdout" '^ +[0-9.-]+ .*[^ ].* [0-9]+%$'
        assert_succeeds tviewer "$file" --size 120x40 --time "$(around_a_call "$file")"
        assert_matches "$stdout" ' exact$'
        # A single call shows as a label or, among folded ranks, as a run of its letter.
        assert_matches "$stdout" '^ +(! )?[0-9.-]+ .*([^ ] [0-9.]+ .?s |[A-Za-z._]{8})'
    done
}

test_the_header_only_file_says_that_it_was_never_finished() {
    need_corpus
    assert_fails 'conversion never finished' tviewer "$CORPUS/slog2/tau-header-only.slog2"
}

test_what_is_no_trace_gets_one_line() {
    : >empty.slog2
    echo 'hello, this is some text' >text.slog2
    head -c 20000 "$DEMO_TRACE" >cut.slog2
    assert_fails '^tviewer: missing.slog2: No such file' tviewer missing.slog2
    assert_fails '^tviewer: empty.slog2: is empty' tviewer empty.slog2
    assert_fails '^tviewer: \.: is a directory' tviewer .
    assert_fails '^tviewer: text.slog2: is no trace or log of a known format' tviewer text.slog2
    assert_fails '^tviewer: cut.slog2: offset 60: .* cut short' tviewer cut.slog2
    assert_equal "$stdout" ''
}

test_a_damaged_node_leaves_the_rest_with_a_warning() {
    local offset
    offset=$({ echo leaf 200 && seq 0 39 | awk '{ print "state 0", $1, $1 + 1, "MPI_Recv" }'; } |
        make_trace --nodes run.slog2 | awk '$1 == 0 && $2 == 1 { print $5 }')
    overwrite run.slog2 $((offset + 38)) '\x7f\xff\xff\xff'
    assert_fails "^tviewer: warning: run.slog2: node ID\(0,1\): offset $((offset + 38)): a count of" \
        tviewer run.slog2 --size 100x20
    assert_matches "$stdout" ' damaged$'
    assert_matches "$stdout" '^ Warning: node ID\(0,1\)'
    assert_contains "$stdout" 'MPI_Recv ~100%'
}

# The id of this line reads AAAA in the file, where it first stands in the call's first vertex.
test_a_state_belongs_to_the_line_of_its_first_vertex_alone() {
    local line=$((0x41414141)) other
    for other in '\0\0\0\0' BBBB; do
        {
            printf '%s\n' 'leaf 200' "state $line 0 0.9 MPI_Wait" "state $line 0.2 0.4 compute"
            seq 1 39 | awk '{ print "state 0", $1, $1 + 1, "MPI_Recv" }'
        } | make_trace run.slog2
        overwrite run.slog2 "$(grep -abo AAAA run.slog2 | awk -F: 'NR == 1 { print $1 }')" "$other"
        assert_succeeds tviewer run.slog2 --size 100x20 -c 'find compute' -c detail -c cause
        assert_matches "$stdout" '^ +self 200 ms$'
    done
}

test_a_trace_of_one_instant_opens() {
    echo 'event 0 5 start' | make_trace instant.slog2
    assert_succeeds tviewer instant.slog2
    assert_contains "$stdout" ◆
}

test_wrong_options_say_what_to_give() {
    assert_fails 'name a trace' tviewer
    assert_fails '--zoom is not an option' tviewer --zoom "$DEMO_TRACE"
    assert_fails '--time needs a value' tviewer "$DEMO_TRACE" --time
    assert_fails 'as in 20ms..40ms' tviewer "$DEMO_TRACE" --time 20ms
    assert_fails 'end must be after the start' tviewer "$DEMO_TRACE" --time 4ms..2ms
    assert_fails 'outside the trace, which runs from 1.00 to 16.4' tviewer "$DEMO_TRACE" --time 20..40
    assert_fails 'as in 120x40' tviewer "$DEMO_TRACE" --size 10x10
    assert_fails 'as in 0-15,32' tviewer "$DEMO_TRACE" --ranks a
    assert_fails 'run from 0 to 15' tviewer "$DEMO_TRACE" --ranks 99
    assert_fails 'it has 0 Process View, 1 Comm' tviewer "$DEMO_TRACE" --map threads
    assert_fails 'give auto, always, never' tviewer "$DEMO_TRACE" --color=red
}

test_a_full_disk_is_an_error() {
    assert_fails 'cannot write the output' bash -c "tviewer '$DEMO_TRACE' >/dev/full"
}

test_the_man_page_has_every_option_and_key() {
    local page option line
    page=$(sed 's/\\-/-/g; s/\\&//g; s/\\e/\\/g' "$ROOT/man/tviewer.1")
    for option in $(tviewer --help | grep -Eo -- '--[a-z]+' | sort -u); do
        assert_contains "$page" "Fl -${option#--}"
    done
    while IFS= read -r line; do
        assert_contains "$page" "$line"
    done < <(tviewer --keys)
}

run_tests "$@"
