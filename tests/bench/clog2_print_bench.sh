#!/usr/bin/env bash
# clog2_print beside MPE's clog2print, each listing every record.
. "$(dirname "$0")/lib.sh"
need_reference

log=$INPUTS/print-64-$((BENCH_STEPS / 10)).clog2
mkdir -p "$INPUTS"
make_halo_clog2 64 $((BENCH_STEPS / 10)) "$log" >/dev/null
sync "$log"
heading "$log"
peer=$(measure "$BENCH_RUNS" java -jar "$JUMPSHOT_LIB/clog2print.jar" "$log")
show "MPE's clog2print" "$peer"
show_beside "clog2_print" "$(measure "$BENCH_RUNS" clog2_print "$log")" "$peer"
show_beside "with --names --fold-polls" \
    "$(measure "$BENCH_RUNS" clog2_print --names --fold-polls "$log")" "$peer"
