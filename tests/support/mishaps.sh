# shellcheck shell=bash
# A recorded job of tests/programs/mishaps.c in the background. Source it after lib.sh.
. "$ROOT/tests/support/recording.sh"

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
