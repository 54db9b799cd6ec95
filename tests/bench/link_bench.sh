#!/usr/bin/env bash
# What the viewer sends at 120x40 in 256 colours, over 1 Mbit/s and 100 ms each way. A held key is
# also played to a terminal that never answers, which gets every frame as from any other program.
. "$(dirname "$0")/lib.sh"
. "$ROOT/tests/bench/sweep.sh"

MOVES=(l l l j j l l j h h k k l j l j)
ZOOMS=(w w w w s s s s)
HELD=dadadadadadadadadadadadadadadadadadadadadadadadadadadadadada
mapfile -t sweep < <(sweep 16 51 103)

# spread LABEL LIMIT: of the bytes on standard input.
spread() {
    sort -n | awk -v label="$1" -v limit="$2" '{ bytes[NR] = $1; under += $1 < limit }
        END { printf "  %-28s %7d bytes at the median, %6d at most; %d of %d under %d\n",
            label, bytes[int((NR + 1) / 2)], bytes[NR], under, NR, limit }'
}

# held LABEL [--silent]
held() {
    slow_link "${@:2}" w "$HELD" q -- "${viewer[@]}" | awk -v label="$1" 'NR == 3 {
        printf "  %-28s %7d bytes in %d frames; the last is seen %d ms after the key\n",
            label, $1, $2, $5 }'
}

# view NAME RANKS [ARGUMENT...]
view() {
    local log counts trace=$INPUTS/link.slog2
    log=$(halo_log "$2" $((BENCH_STEPS / 10)))
    clog2TOslog2 -q -o "$trace" "$log"
    viewer=(tviewer --no-config "$trace" "${@:3}")
    echo "$1: $2 ranks" "${@:3}"
    counts=$(slow_link "${ZOOMS[@]}" '' "${MOVES[@]}" q -- "${viewer[@]}" | tail -n +2)
    head -n ${#ZOOMS[@]} <<<"$counts" | spread "a zoom" 16000
    tail -n ${#MOVES[@]} <<<"$counts" | spread "a cursor move" 300
    slow_link --brisk "${sweep[@]}" q -- "${viewer[@]}" | tail -n +2 |
        spread "  anywhere in 16 rows" 300
    awk -v idle=$((${#ZOOMS[@]} + 1)) 'NR == idle { printf "  %-28s %7d bytes\n", "idle", $1 }' <<<"$counts"
    held "a key held for 2 s"
    held "  with no answers" --silent
    rm "$trace"
}

view Dense 32
view Folded 128
view Sparse 16 --time 5ms..7ms
