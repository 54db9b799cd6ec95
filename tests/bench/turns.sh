# shellcheck shell=bash
# Figures for commands that each write a large file. Source it after lib.sh.

# turn OUTPUT COMMAND...: the figure of one run. Removing the older output is not timed, and nothing
# is left for the kernel to write back meanwhile.
turn() {
    rm -f "$1"
    sync -f "$(dirname "$1")"
    measure 1 "${@:2}"
}

# in_turns FUNCTION...: each prints the figure of one run. They take turns for BENCH_RUNS rounds, so
# that a slow spell of the machine meets them all. Prints a figure for each, one a line.
in_turns() {
    local round place
    for ((round = 0; round < BENCH_RUNS; round++)); do
        for ((place = 1; place <= $#; place++)); do
            printf '%d ' "$place"
            "${!place}"
        done
    done | sort -k1,1n -k2,2n | awk -v runs="$BENCH_RUNS" '
        { ms[++count] = $2; peak = $3 > peak ? $3 : peak }
        count == runs {
            print (ms[int((runs + 1) / 2)] + ms[int(runs / 2) + 1]) / 2, peak
            count = peak = 0
        }'
}
