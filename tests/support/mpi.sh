# shellcheck shell=bash
# Running commands under mpiexec, on this machine alone. Source it after lib.sh.

# On Debian, plain mpiexec may be Open MPI's.
MPIEXEC=${MPIEXEC:-$(command -v mpiexec.mpich || command -v mpiexec || true)}

# need_mpi [COMMAND...]: MPICH's mpiexec, and the commands that are built only where MPI is.
need_mpi() {
    [[ -n $MPIEXEC && $("$MPIEXEC" --version 2>&1) == *HYDRA* ]] || skip "needs MPICH's mpiexec"
    local name
    for name; do
        [[ -x $BUILD/bin/$name ]] || skip "needs $name, which was not built"
    done
}

# MPICH leaks a little, which is not the command's fault. A hang ends with status 124.
launch() {
    UCX_TLS=self,sm,tcp UCX_NET_DEVICES=lo ASAN_OPTIONS=${ASAN_OPTIONS:+$ASAN_OPTIONS:}detect_leaks=0 \
        timeout --kill-after 5 "${MPI_TIMEOUT:-60}" "$MPIEXEC" -launcher fork -iface lo "$@" </dev/null
}

# on_nodes DIRECTORY... -- COMMAND [ARGUMENT...]: one process in each directory, as on a cluster.
on_nodes() {
    local directories=() sections=() directory
    while [[ $1 != -- ]]; do
        directories+=("$(realpath "$1")")
        shift
    done
    for directory in "${directories[@]}"; do
        sections+=(: -n 1 -wdir "$directory" "$(realpath -s "$(command -v "$2")")" "${@:3}")
    done
    launch -hosts 127.0.0.1 "${sections[@]:1}"
}

# on_processes COUNT COMMAND [ARGUMENT...]: all in the current directory.
on_processes() {
    launch -hosts 127.0.0.1 -n "$1" "$(command -v "$2")" "${@:3}"
}
