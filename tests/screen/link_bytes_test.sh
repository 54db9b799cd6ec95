#!/usr/bin/env bash
# How many bytes the viewer sends for a zoom, at 120x40 in 256 colours.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/link.sh"

assert_small_zooms() {
    slow_link w w q -- tviewer "$@" >counts
    assert_counts 1-2 '(largest > 1000 && largest < 16000)'
}

test_a_zoom_on_a_dense_view_is_under_16_kb() {
    halo_trace 32 200
    assert_small_zooms halo-32.slog2
}

test_so_is_one_on_folded_rows() {
    halo_trace 128 50
    assert_small_zooms halo-128.slog2
}

test_so_is_one_on_a_sparse_view() {
    assert_small_zooms "$DEMO_TRACE" --time 8ms..10ms
}

run_tests "$@"
