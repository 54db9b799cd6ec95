#!/usr/bin/env bash
# One frame of tviewer beside Jumpshot's first draw, and how it grows with ten times the trace.
. "$(dirname "$0")/lib.sh"
need_reference

small_steps=$((BENCH_STEPS / 10))
small=$(halo_trace 64 "$small_steps")
large=$(halo_trace 64 "$BENCH_STEPS")

frame() {
    measure "$BENCH_QUICK_RUNS" tviewer "$@" --frame --size 120x40
}

# Half a millisecond near the middle of a trace of that many steps, each of about 300 us.
deep_window() {
    echo "$(($1 * 150))us..$(($1 * 150 + 500))us"
}

small_whole=$(frame "$small")
large_whole=$(frame "$large")
small_deep=$(frame "$small" --time "$(deep_window "$small_steps")")
large_deep=$(frame "$large" --time "$(deep_window "$BENCH_STEPS")")

heading "$large"
peer=
if have_jumpshot; then
    peer=$(jumpshot_first_draw "$large")
    show "Jumpshot, first draw" "$peer"
else
    echo "SKIP: Jumpshot needs ../shared/tools/jumpshot-check, Xvfb and xdotool"
fi
show_beside "tviewer, whole view" "$large_whole" "$peer"
show_beside "tviewer, deep zoom" "$large_deep" "$peer"

echo "Growth from $(heading "$small")"
show "whole view, small" "$small_whole"
show_growth "whole view, large" "$large_whole" "$small_whole"
show "deep zoom, small" "$small_deep"
show_growth "deep zoom, large" "$large_deep" "$small_deep"
