#!/usr/bin/env bash
# slog2print with damaged input, and with output that cannot be written.
. "$(dirname "$0")/../support/lib.sh"

# Four leaves under two nodes under the root.
tree() {
    { echo "leaf 200" && for i in $(seq 16); do echo "state 0 $i $i.5 work"; done; } |
        make_trace --nodes tree.slog2 >nodes
    assert_equal "$(wc -l <nodes)" 7
}

# node_field DEPTH POSITION COLUMN
node_field() {
    awk -v d="$1" -v p="$2" -v c="$3" '$1 == d && $2 == p { print $c }' nodes
}

test_what_is_no_trace_gets_one_line() {
    : >empty
    head -c 5000 "$DEMO_TRACE" >short
    echo "not a trace" >foreign
    for input in missing empty short foreign .; do
        assert_fails "^slog2print: $input: " slog2print "$input"
        assert_equal "$status $stdout" "1 "
    done
}

test_a_damaged_leaf_costs_one_warning_and_only_its_drawables() {
    tree
    overwrite tree.slog2 $(($(node_field 0 1 5) + 34)) '\x7f'
    for command in "slog2print "{-is,-de} "slog2printrecur "{-n,-t}; do
        run $command tree.slog2
        assert_equal "$status $(grep -c 'warning: tree.slog2: node ID(0,1)' stderr)" "1 1"
        assert_equal "$(grep -c 'infobox.*name=work' stdout)" 12
    done
    need_command jq
    assert_fails warning slog2print --format json tree.slog2
    assert_equal "$(jq '.rows | length' stdout)" 12
}

test_a_node_with_two_parents_is_listed_once() {
    tree
    # The first child entry of each inner node follows its head and three counts.
    dd if=tree.slog2 of=tree.slog2 bs=1 count=34 conv=notrunc status=none \
        skip=$(($(node_field 1 0 5) + 46)) seek=$(($(node_field 1 1 5) + 46))
    assert_fails 'the tree loops' slog2print tree.slog2
    assert_equal "$(grep -o 'infobox. TimeBBox([0-9.]*' stdout | sort -u | wc -l)" 12
    assert_equal "$(grep -c infobox stdout)" 12
}

test_a_drawable_outside_its_node_is_still_listed() {
    tree
    # The first drawable of a leaf, from 13 to 13.5, now starts at 2.
    overwrite tree.slog2 $(($(node_field 0 3 5) + 51)) '\x40\x00'
    for order in -is -ds -ie -de; do
        assert_equal "$(slog2print "$order" tree.slog2 | grep -c infobox)" 16
    done
    assert_matches "$(slog2print tree.slog2)" '^  \*{5}  [0-9]+: .*TimeBBox\(2.0,13.5\)'
}

test_a_damaged_directory_does_not_stop_the_drawables() {
    tree
    overwrite tree.slog2 "$(slog2print tree.slog2 | sed -n 's/^TreeDir.*@ \(.*\))/\1/p')" '\x7f'
    assert_fails 'warning: .*TreeDir' slog2print tree.slog2
    assert_equal "$(grep -c infobox stdout)" 16
}

test_a_full_disk_is_an_error() {
    for flags in -is --header --format=json --help; do
        assert_fails 'No space left' sh -c 'slog2print "$@" >/dev/full' - "$flags" "$DEMO_TRACE"
    done
}

# The last leaf is damaged, so going on to the end would give a warning.
test_it_stops_quietly_when_the_reader_has_seen_enough() {
    { echo "leaf 2000" && seq 50000 | sed 's/.*/event 0 & tick/'; } |
        make_trace --nodes long.slog2 >nodes
    overwrite long.slog2 "$(awk '$1 == 0 { at = $5 } END { print at + 34 }' nodes)" '\x7f'
    assert_fails warning slog2print long.slog2

    { slog2print long.slog2 2>stderr || true; } | head -n 1 >first
    assert_equal "$(cat first stderr)" $'\t SLOG-2 Header:'
    trap '' PIPE
    for format in text csv json; do
        slog2print --format "$format" long.slog2 2>stderr | head -n 1 >first
        assert_equal "$(<stderr)" ""
    done
}

run_tests "$@"
