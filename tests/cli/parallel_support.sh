# shellcheck shell=bash
# Random logs, and the comparison of one process with several, for the convert_parallel tests.
. "$(dirname "${BASH_SOURCE[0]}")/clog2_logs.sh"
. "$ROOT/tests/support/mpi.sh"

need_twin() {
    need_mpi
    [[ -x $BUILD/lib/traceTOslog2-mpi ]] || skip 'needs a converter that was built with MPI'
}

# random_run SEED COUNT [SKEW]: events of three ranks, as make_clog2 takes them. Phases last for
# much of the run and overlap, some states never end or never start, new names keep coming, and
# either end of a message may be far ahead. The last rank polls through the middle half.
random_run() {
    awk -v state="$1" -v count="$2" -v skew="${3:-0}" '
        function pick(n) { state = (state * 16807 + 11) % 2147483647; return int(state / 7) % n }
        function say(what) { printf "%.9f %d %s\n", 1 + i * 3e-7 + rank * skew, rank, what }
        function toggle(name) { say(((open[rank, name] = !open[rank, name]) ? "enter " : "leave ") name) }
        function message(tag) { say((pick(2) ? "send " : "receive ") pick(3) " " tag " " pick(1000)) }
        BEGIN {
            for (i = 0; i < count; i++) {
                rank = pick(3)
                dice = pick(1000)
                if (rank == 2 && i > count / 4 && i < 3 * count / 4) toggle("MPI_Iprobe")
                else if (polls[rank]-- > 0) toggle("MPI_Test")
                else if (dice < 12) polls[rank] = pick(80)
                else if (dice < 15) toggle("phase" pick(4))
                else if (dice < 17) say("leave stray")
                else if (dice < 18) say("enter endless")
                else if (dice < 30) message(100 + pick(3))
                else if (dice < 300) message(1)
                else if (depth[rank] > pick(5)) say("leave " stack[rank, depth[rank]--])
                else say("enter " (stack[rank, ++depth[rank]] = "f" pick(2 + int(20 * i / count))))
            }
        }'
}

# contents TRACE: its drawables, its legend with counts and self times, and its maps.
contents() {
    slog2print --format csv "$1" | cut -d, -f2- | sort
    slog2print --format csv -c "$1" |
        awk -F, -v OFS=, '{ $10 = sprintf("%.4f", $10); $11 = sprintf("%.4f", $11) } 1' | sort
    slog2print --format csv -y "$1" | sort
    if has_checker; then
        slog2check --strict --dump "$1" || fail "$1 breaks a rule of the format"
    fi
}

# Leaves out of a summary what depends on the tree's shape or on the clock.
counts_in() {
    sed -n '/^Number of Drawables/,$p' "$1" | grep -v '^timeElapsed\|^Wrote'
}

# assert_same_with 'COUNT...' ARGUMENT...: so many processes give what one does without mpiexec.
# Leaves the last summary in `stdout`, and the last trace in many.slog2.
assert_same_with() {
    local count
    traceTOslog2 -o one.slog2 "${@:2}" >one.summary 2>one.warnings
    contents one.slog2 >one.contents
    for count in $1; do
        echo "$count processes: ${*:2}"
        run on_processes "$count" traceTOslog2 -o many.slog2 "${@:2}"
        assert_equal "$status" 0
        assert_same_file stderr one.warnings
        assert_same_file <(counts_in stdout) <(counts_in one.summary)
        contents many.slog2 >many.contents
        assert_same_file many.contents one.contents
    done
    assert_no_drafts
}

assert_no_drafts() {
    assert_equal "$(find . -name '.*.part')" ''
}

# The trace is made of subtrees, and was not written or sorted again by one process.
assert_built_in_slabs() {
    ! cmp -s one.slog2 many.slog2 || fail 'one process did all the work'
}
