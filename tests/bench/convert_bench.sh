#!/usr/bin/env bash
# traceTOslog2 beside MPE's clog2TOslog2, on a long log and on a wide one.
. "$(dirname "$0")/lib.sh"
. "$ROOT/tests/bench/turns.sh"
need_reference

# bytes_each SIZE DRAWABLES
bytes_each() {
    awk '{ printf "%.1f bytes a drawable", $1 / $2 }' <<<"$1 $2"
}

convert_log() { turn "$INPUTS/ours.slog2" clog2TOslog2 -o "$INPUTS/ours.slog2" "$log"; }
copy_log() { turn "$INPUTS/ours.slog2" dd if="$log" of="$INPUTS/ours.slog2" bs=256k status=none; }

compare() {
    local log figures peer ours copy drawables
    log=$(halo_log "$1" "$2")
    heading "$log"
    sync -f "$INPUTS"
    peer=$(once mpe_converter "$log")
    figures=$(in_turns convert_log copy_log)
    { read -r ours && read -r copy; } <<<"$figures"
    rm "$INPUTS/ours.slog2" # the copy, which no converter would replace
    drawables=$(clog2TOslog2 -o "$INPUTS/ours.slog2" "$log" | awk '/^Number of Drawables/ { print $NF }')
    show "MPE's clog2TOslog2" "${peer% *}" "$(bytes_each "${peer##* }" "$drawables")"
    show_beside clog2TOslog2 "$ours" "${peer% *}"
    echo "  Ours has $(bytes_each "$(stat -c %s "$INPUTS/ours.slog2")" "$drawables")"
    show "a plain copy of the log" "$copy" \
        "$(awk '{ printf "ours takes %.1f times as long", $1 / $3 }' <<<"$ours $copy")"
    rm -f "$INPUTS/ours.slog2"
}

compare 64 "$BENCH_STEPS"
compare 1024 $((BENCH_STEPS / 100))
