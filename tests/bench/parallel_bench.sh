#!/usr/bin/env bash
# traceTOslog2 under mpiexec: two processes beside one, and beside a plain copy of the log.
. "$(dirname "$0")/lib.sh"
. "$ROOT/tests/support/mpi.sh"
need_mpi
[[ -x $BUILD/lib/traceTOslog2-mpi ]] || skip "needs a converter that was built with MPI"

OUTPUT=$INPUTS/parallel.slog2

# on COUNT LOG: a figure, whose memory is that of the largest process.
on() {
    afresh "$OUTPUT" "$MPIEXEC" -launcher fork -iface lo -n "$1" \
        "$BUILD/bin/clog2TOslog2" -o "$OUTPUT" "$2" </dev/null
}

# compare STEPS: leaves the figure of two processes in $two.
compare() {
    local log one plain copy
    log=$(halo_log 64 "$1")
    heading "$log"
    one=$(on 1 "$log")
    two=$(on 2 "$log")
    plain=$(afresh "$OUTPUT" clog2TOslog2 -o "$OUTPUT" "$log")
    copy=$(afresh "$OUTPUT" dd if="$log" of="$OUTPUT" bs=256k status=none)
    rm -f "$OUTPUT"
    show "mpiexec -n 1" "$one"
    show_beside "mpiexec -n 2" "$two" "$one"
    show_beside "no mpiexec, two threads" "$plain" "$one"
    show "a plain copy of the log" "$copy"
}

compare "$BENCH_STEPS"
smaller=$two
compare $((10 * BENCH_STEPS))
show_growth "-n 2, against a tenth" "$two" "$smaller"
