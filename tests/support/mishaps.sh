# shellcheck shell=bash
# A recorded job of tests/programs/mishaps.c in the background. Source it after lib.sh.
. "$ROOT/tests/support/recording.sh"
. "$ROOT/tests/support/figures.sh"

# until_true COMMAND...
until_true() {
    local deadline=$((SECONDS + 30))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*" "$(cat job.txt)"
        sleep 0.02
    done
}

# start_job MISHAP: it logs to app.clog2. Returns when both ranks have done their usual work.
start_job() {
    need_recorder
    [[ -x mishaps ]] || mpi_program mishaps.c
    rm -f go ./?.pid
    ulimit -c 0
    record 2 -o app ./mishaps "$1" >job.txt 2>&1 &
    JOB=$!
    trap 'end_job KILL' EXIT
    until_true test -s 0.pid -a -s 1.pid
}

# end_job [SIGNAL]: sends that to the ranks, and waits for mpiexec.
end_job() {
    [[ -n ${JOB:-} ]] || return 0
    (($# == 0)) || kill -s "$1" "$(<0.pid)" "$(<1.pid)" 2>/dev/null || true
    wait "$JOB" || true
    JOB=
}

# What the viewer says of it

# Leaves the summary in report.json.
stops() {
    analyse summary app.clog2 2>notes.txt
    figures stops ranks category status waits_for | sort
}

stops_include() {
    [[ $(stops) == *"$1"* ]]
}

first_finding() {
    figures findings finding | sed -n 1p
}

# count_of CATEGORY
count_of() {
    analyse stats app.clog2 2>notes.txt
    figures categories category calls | awk -v name="$1" '$1 == name { print $2 }'
}

assert_usual_work_is_kept() {
    assert_equal "$(count_of MPI_Send) $(count_of message)" '20 20'
}

# shellcheck disable=SC2034 # the tests read it
BOTH_RECEIVE=$'0 MPI_Recv unfinished rank 1\n1 MPI_Recv unfinished rank 0'
