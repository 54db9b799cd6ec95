#!/usr/bin/env bash
# The reports beside MPE's slog2print, which is how a script gets figures out of MPE; and how long a
# key waits while the same analyses run on the screen.
. "$(dirname "$0")/lib.sh"
need_reference

trace=$(halo_trace 64 "$BENCH_STEPS")
heading "$trace"
peer=$(mpe_slog2print "$trace")
show "MPE's slog2print" "$peer"
for report in stats waits summary histogram messages path clusters; do
    ours=$(measure "$BENCH_RUNS" tviewer "$trace" --report $report)
    show_beside "--report $report" "$ours" "$peer"
done

echo "The longest of 25 keys at 200x50, while a panel reads the whole run"
for panel in 1:Summary 3:Stats 6:Waits 7:Path; do
    ours=$(measure_keys 200 50 "${panel%:*}i" wjwkwdsjskaswjwkwdsjskas tviewer --no-config "$trace")
    show "${panel#*:}" "$ours"
done
