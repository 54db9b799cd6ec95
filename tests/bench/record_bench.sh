#!/usr/bin/env bash
# What mpilog adds to a program that does nothing but poll, beside EZTrace. Times are of the whole
# job, with its start and the merge.
. "$(dirname "$0")/lib.sh"
. "$ROOT/tests/support/mpi.sh"
need_mpi mpilog
[[ -x $BUILD/tests/bin/poll ]] || skip "needs the example programs; run make examples"

: "${BENCH_POLLS:=6141049}"
POLL=("$BUILD/tests/bin/poll" "$BENCH_POLLS")

mkdir -p "$INPUTS/record"
cd "$INPUTS/record"
trap 'rm -rf "$INPUTS/record"' EXIT

# The jobs take about a second, and vary by a third.
RUNS=$((3 * BENCH_RUNS))

# job [WORD...]: a figure for the example behind those words. Each run starts on a clean disk.
job() {
    for _ in $(seq "$RUNS"); do
        rm -rf poll.clog2 poll_trace
        sync -f .
        measure 1 timeout 120 "$MPIEXEC" -launcher fork -n 2 "$@" "${POLL[@]}" 2>messages ||
            { cat messages >&2 && false; }
    done | sort -n | awk '
        { ms[NR] = $1; peak = $2 > peak ? $2 : peak }
        END { print (ms[int((NR + 1) / 2)] + ms[int(NR / 2) + 1]) / 2, peak }'
}

# show_cost LABEL FIGURE LOG
show_cost() {
    show "$1" "$2" "$(awk -v polls="$BENCH_POLLS" '{
        printf "%.2f times untraced, %.0f ns more a call, a log of %.0f kB",
            $1 / $3, ($1 - $3) * 1e6 / polls, $5 / 1e3 }' <<<"$2 $untraced $(du -sb "$3")")"
}

check_count() {
    local count
    count=$(XDG_CACHE_HOME=$PWD/cache tviewer --report stats --format csv poll.clog2 2>messages |
        awk -F, 'NR == 1 { while ($++column != "calls" && column < NF); } $1 == "MPI_Test" { print $column }')
    echo "    tviewer --report stats counts $count calls of MPI_Test"
    [[ $count == "$BENCH_POLLS" ]]
}

echo "poll, 2 ranks, $BENCH_POLLS calls of MPI_Test"
untraced=$(job)
show untraced "$untraced"
figure=$(job mpilog)
show_cost mpilog "$figure" poll.clog2
check_count
figure=$(job mpilog --all-polls)
show_cost 'mpilog --all-polls' "$figure" poll.clog2
check_count
command -v eztrace >/dev/null || skip "needs eztrace to compare"
figure=$(job eztrace -t mpich)
show_cost EZTrace "$figure" poll_trace
