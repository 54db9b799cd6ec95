#!/usr/bin/env bash
# The corpus's CLOG and CLOG2 logs against what MPE's converters made of them.
. "$(dirname "$0")/../support/lib.sh"

# convert LOG...: into ours.slog2, which must be valid, and its listing into ours.dump.
convert() {
    need_corpus
    need_checker
    local name logs=()
    for name; do logs+=("$(corpus_file "$name")"); done
    assert_succeeds traceTOslog2 -o ours.slog2 "${logs[@]}"
    slog2check --strict -v --dump ours.slog2 >ours.dump
}

# Index, name, topology, colour, width and format.
categories() {
    slog2print -c "$1" | sed -n 's/isUsed=[a-z]*, //; s/^[0-9]*: Category\[ \(.*\), vis=.*/\1/p' |
        grep -v name=Preview_ | sort
}

maps() {
    slog2print -y "$1" | sed -n '/LineIDMapList/,$p'
}

corrections() {
    awk -f "$ROOT/tests/support/corrections.awk" ours.dump "$1" | sort | paste -sd ' '
}

# matches_reference LOG CORRECTIONS [STEM]
matches_reference() {
    convert "$1"
    reference=$(corpus_file "${3:-${1%.*}}.ref.slog2")
    assert_equal "$(corrections <(slog2check --dump "$reference"))" "$2"
    assert_same_file <(categories ours.slog2 | grep -v 'UnknownType.*topo=Event\|(unfinished)') \
        <(categories "$reference")
    assert_same_file <(maps ours.slog2) <(maps "$reference")
}

count_of() {
    awk -F '\t' -v name="$1" '$1 == name { count++ } END { print count + 0 }' ours.dump
}

test_clog1_logs_need_no_correction() {
    for name in cpilog fpilog mandel; do
        matches_reference "clog/$name.clog" ''
    done
}

test_clog1_logs_with_small_blocks_equal_their_padded_copies() {
    for name in block1k-arrows block1k-negative-time; do
        matches_reference "clog/$name.clog" '' "clog/$name.padded"
    done
}

test_many_communicators_and_cargo_need_no_correction() {
    matches_reference clog2/many-comms.clog2 ''
    matches_reference clog2/user-cargo.clog2 ''
}

test_arrows_that_point_back_keep_their_size() {
    matches_reference clog2/halo4.clog2 size=94
    matches_reference clog2/threads.clog2 size=110
}

test_open_states_are_kept_and_the_innermost_closes_first() {
    matches_reference clog2/user-states-unmatched.clog2 'innermost=2 unfinished=6'
}

test_events_without_a_partner_become_marks_and_default_colours_stay() {
    matches_reference clog2/adlb.clog2 'innermost=6 mark=141 unfinished=47'
}

test_undefined_mpi_states_differ_only_by_their_standard_names() {
    convert clog2/unknown-types.clog2
    reference=$(corpus_file clog2/unknown-types.ref.slog2)
    assert_lacks "$(categories ours.slog2)" UnknownType
    assert_contains "$(categories ours.slog2)" 'index=106, name=MPI_Wait, topo=State, color=(255,0,0,'
    categories ours.slog2 | sed 's/^index=\([0-9]*\), name=\([^,]*\),.*/s|^UnknownType-\1\\t|\2\\t|/' >names.sed
    assert_equal "$(corrections <(slog2check --dump "$reference" | sed -f names.sed))" ''
    assert_same_file <(maps ours.slog2) <(maps "$reference")
}

test_the_comparison_sees_a_difference_of_another_kind() {
    convert clog/fpilog.clog
    assert_contains "$(corrections <(sed '/Arrow/s/;0$/;9/' ours.dump))" unexplained
    assert_contains "$(corrections <(sed '/^BCAST/d' ours.dump))" unexplained
    assert_contains "$(corrections <(sed 's/^RECV/SEND/' ours.dump))" unexplained
}

test_a_little_endian_log_of_one_rank_converts() {
    convert clog2/rank-local-little-endian.clog2
    assert_equal "$(count_of MPI_Waitall)" 200
    assert_contains "$stdout" 'Skipped sends without a receive: 400'
    assert_lacks "$stdout" 'cut short'
}

test_the_logs_of_a_killed_run_give_one_timeline() {
    convert clog2/killed-rank0.clog2 clog2/killed-rank1.clog2
    assert_contains "$stdout" 'Logs that were cut short: 2'
    xz -dc "$CORPUS"/clog2/killed-rank[01].print.xz >records
    assert_equal "$(count_of MPI_Waitall)" "$(grep -ac 'type=bare et=213$' records)"
    assert_equal "$(count_of message)" "$(grep -ac 'type=msg  *et=recv' records)"
    assert_lacks "$(categories ours.slog2)" UnknownType
    slog2print --format csv -y ours.slog2 >maps.csv
    assert_equal "$(grep 'Process View' maps.csv | cut -d , -f 6 | sort -u | paste -sd ' ')" '0 1'
}

test_one_log_of_a_killed_run_converts_alone() {
    convert clog2/killed-rank1.clog2
    assert_contains "$(categories ours.slog2)" 'name=MPI_Waitall, '
    assert_equal "$(count_of message)" 0
}

run_tests "$@"
