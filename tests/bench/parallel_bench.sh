#!/usr/bin/env bash
# traceTOslog2 under mpiexec: two processes beside one, and beside a plain copy of the log.
. "$(dirname "$0")/lib.sh"
. "$ROOT/tests/bench/turns.sh"
. "$ROOT/tests/support/mpi.sh"
need_mpi
[[ -x $BUILD/lib/traceTOslog2-mpi ]] || skip "needs a converter that was built with MPI"

OUTPUT=$INPUTS/parallel.slog2

# on COUNT: a figure, whose memory is that of the largest process.
on() {
    turn "$OUTPUT" "$MPIEXEC" -launcher fork -iface lo -n "$1" \
        "$BUILD/bin/clog2TOslog2" -o "$OUTPUT" "$log" </dev/null
}

on_one() { on 1; }
on_two() { on 2; }
with_threads() { turn "$OUTPUT" clog2TOslog2 -o "$OUTPUT" "$log"; }
copy_log() { turn "$OUTPUT" dd if="$log" of="$OUTPUT" bs=256k status=none; }

# compare STEPS: leaves the figure of two processes in $two.
compare() {
    local log figures one plain copy
    log=$(halo_log 64 "$1")
    heading "$log"
    figures=$(in_turns on_one on_two with_threads copy_log)
    { read -r one && read -r two && read -r plain && read -r copy; } <<<"$figures"
    rm -f "$OUTPUT"
    show "mpiexec -n 1" "$one"
    show_beside "mpiexec -n 2" "$two" "$one"
    show_beside "no mpiexec, with threads" "$plain" "$one"
    show "a plain copy of the log" "$copy" \
        "$(awk '{ printf "-n 2 takes %.1f times as long", $1 / $3 }' <<<"$two $copy")"
}

compare "$BENCH_STEPS"
smaller=$two
compare $((10 * BENCH_STEPS))
show_growth "-n 2, against a tenth" "$two" "$smaller"
