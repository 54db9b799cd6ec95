# shellcheck shell=bash
# The library of the *_bench.sh files. A figure is two words: milliseconds, and peak KiB.
set -eu -o pipefail
shopt -s inherit_errexit

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=$(cd "$ROOT" && realpath -m "${BUILD:-build}")
INPUTS=$BUILD/bench
JUMPSHOT_CHECK=$(dirname "$ROOT")/shared/tools/jumpshot-check
export PATH=$BUILD/bin:$BUILD/tests/bin:$PATH LC_ALL=C.UTF-8

: "${BENCH_STEPS:=10000}"   # of the large trace
: "${BENCH_RUNS:=3}"        # of a command that takes seconds
: "${BENCH_QUICK_RUNS:=31}" # of one that takes milliseconds

skip() {
    echo "SKIP: $*"
    exit 0
}

need_reference() {
    [[ -f ${JUMPSHOT_LIB:-}/clog2TOslog2.jar ]] ||
        skip "needs JUMPSHOT_LIB, the folder of MPE's jars, to make and compare traces"
    command -v java >/dev/null || skip "needs java"
}

have_jumpshot() {
    [[ -x $JUMPSHOT_CHECK ]] && command -v Xvfb >/dev/null && command -v xdotool >/dev/null
}

# ready FILE: prints its path once it is in the page cache, with no write-back left to run beside a
# measurement.
ready() {
    sync "$1"
    cat "$1" >/dev/null
    echo "$1"
}

# halo_log RANKS STEPS: prints the path of that simulated log.
halo_log() {
    local stem=$INPUTS/halo-$1-$2
    if [[ ! -f $stem.clog2 ]]; then
        mkdir -p "$INPUTS"
        make_halo_clog2 "$1" "$2" "$stem.part.clog2" >"$stem.json"
        mv "$stem.part.clog2" "$stem.clog2"
    fi
    ready "$stem.clog2"
}

# halo_trace RANKS STEPS: the same, as the reference converts it.
halo_trace() {
    local stem=$INPUTS/halo-$1-$2 log
    if [[ ! -f $stem.slog2 ]]; then
        echo "Making ${stem##*/}.slog2..." >&2
        log=$(halo_log "$1" "$2")
        rm -f "$stem.part.slog2" # the reference would keep its tail
        java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -o "$stem.part.slog2" "$log" >/dev/null
        mv "$stem.part.slog2" "$stem.slog2"
    fi
    ready "$stem.slog2"
}

# afresh OUTPUT COMMAND...: a figure for a command that writes a file.
afresh() {
    measure --afresh "$1" "$BENCH_RUNS" "${@:2}"
}

# once COMMAND...: what it prints. All subjects of one tests/bench/run share one execution.
once() {
    if [[ -z ${BENCH_PEERS:-} ]]; then
        "$@"
        return
    fi
    local kept
    kept=$BENCH_PEERS/$(md5sum <<<"$*" | cut -d' ' -f1)
    if [[ ! -f $kept ]]; then
        "$@" >"$kept.part"
        mv "$kept.part" "$kept"
    fi
    cat "$kept"
}

# mpe_slog2print FILE: a figure.
mpe_slog2print() {
    once measure "$BENCH_RUNS" java -jar "$JUMPSHOT_LIB/slog2printserial.jar" "$1"
}

# mpe_converter LOG: a figure, and then the size of what it wrote. Call it through once.
mpe_converter() {
    local output=$INPUTS/theirs.slog2 figure
    figure=$(afresh "$output" java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -o "$output" "$1")
    echo "$figure $(stat -c %s "$output")"
    rm "$output"
}

# etl_job STEPS: prints the folder of that simulated MS-MPI job on 4 nodes.
etl_job() {
    local job=$INPUTS/etl-$1
    mkdir -p "$INPUTS"
    [[ -f $job/truth.json ]] || make_etl_job --nodes 4 --steps "$1" "$job" >&2
    echo "$job"
}

# jumpshot_first_draw FILE: a figure, as measure gives one.
jumpshot_first_draw() {
    for _ in $(seq "$BENCH_RUNS"); do
        "$JUMPSHOT_CHECK" "$1"
    done | sed -E 's/.*first_draw_ms=([0-9]+) peak_kb=([0-9]+)/\1 \2/' | sort -n | awk '
        { ms[NR] = $1; peak = $2 > peak ? $2 : peak }
        END { print (ms[int((NR + 1) / 2)] + ms[int(NR / 2) + 1]) / 2, peak }'
}

# heading FILE
heading() {
    printf '%s, %d MB\n' "${1##*/}" $((($(stat -Lc %s "$1") + 500000) / 1000000))
}

# show LABEL FIGURE [NOTE]
show() {
    awk -v label="$1" -v note="${3:+   $3}" \
        '{ printf "  %-28s %10.1f ms %8.1f MB%s\n", label, $1, $2 * 1024 / 1e6, note }' <<<"$2"
}

# show_beside LABEL FIGURE PEER_FIGURE, which may be empty
show_beside() {
    show "$1" "$2" "$(awk 'NF == 4 {
        printf "%.1f times as fast, in %.3f of the memory", $3 / $1, $2 / $4 }' <<<"$2 $3")"
}

# show_growth LABEL FIGURE SMALLER_FIGURE
show_growth() {
    show "$1" "$2" "$(awk '{
        printf "%.2f times the time, %.2f times the memory", $1 / $3, $2 / $4 }' <<<"$2 $3")"
}
