#!/usr/bin/env bash
# traceTOslog2 beside MPE's clog2TOslog2, on a long log and on a wide one.
. "$(dirname "$0")/lib.sh"
need_reference

# bytes_each FILE LOG: the file's size for each of the log's drawables.
bytes_each() {
    local drawables
    drawables=$(clog2TOslog2 -o "$INPUTS/ours.slog2" "$2" | awk '/^Number of Drawables/ { print $NF }')
    awk -v drawables="$drawables" '{ printf "%.1f", $1 / drawables }' <<<"$(stat -c %s "$1")"
}

compare() {
    local log peer ours copy
    log=$(halo_log "$1" "$2")
    heading "$log"
    peer=$(afresh "$INPUTS/theirs.slog2" java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -o "$INPUTS/theirs.slog2" "$log")
    ours=$(afresh "$INPUTS/ours.slog2" clog2TOslog2 -o "$INPUTS/ours.slog2" "$log")
    copy=$(afresh "$INPUTS/copy" dd if="$log" of="$INPUTS/copy" bs=256k status=none)
    show "MPE's clog2TOslog2" "$peer" "$(bytes_each "$INPUTS/theirs.slog2" "$log") bytes a drawable"
    show_beside clog2TOslog2 "$ours" "$peer"
    echo "  Ours has $(bytes_each "$INPUTS/ours.slog2" "$log") bytes a drawable"
    show "a plain copy of the log" "$copy"
    rm -f "$INPUTS"/{theirs.slog2,ours.slog2,copy}
}

compare 64 "$BENCH_STEPS"
compare 1024 $((BENCH_STEPS / 100))
