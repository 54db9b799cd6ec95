#!/usr/bin/env bash
# slog2print beside MPE's, each listing every drawable.
. "$(dirname "$0")/lib.sh"
need_reference

trace=$(halo_trace 64 "$BENCH_STEPS")
heading "$trace"
peer=$(mpe_slog2print "$trace")
show "MPE's slog2print" "$peer"
ours=$(measure "$BENCH_RUNS" slog2print "$trace")
show_beside "slog2print" "$ours" "$peer"
