# shellcheck shell=bash
# Building MPI programs and recording them. Source it after lib.sh.
. "$ROOT/tests/support/mpi.sh"

# mpi_tool cc|cxx|fort: MPICH's compiler wrapper.
mpi_tool() {
    command -v "mpi$1.mpich" || command -v "mpi$1"
}

# A sanitized recorder needs the sanitizer's library in its program, and before all others.
SANITIZER_FLAGS=$(grep -o -- '-fsanitize=[^ ]*' "$BUILD/settings" || true)
SANITIZER_LIBRARY=${SANITIZER_FLAGS:+$("${CC:-cc}" -print-file-name=libasan.so)}

need_recorder() {
    need_mpi mpilog
    [[ -n $(mpi_tool cc) ]] || skip "needs mpicc"
}

# mpi_program SOURCE [FLAG...]: builds it into the current directory, under its name without the
# ending. A bare name is one in tests/programs. MPE's headers and libraries are on the paths.
mpi_program() {
    local source=$1 name=${1##*/} language=cc
    [[ $source == */* ]] || source=$ROOT/tests/programs/$source
    [[ $name != *.cpp ]] || language=cxx
    [[ $name != *.f && $name != *.f90 ]] || language=fort
    [[ $language != cxx ]] || need_command g++
    [[ $language != fort ]] || need_command gfortran
    "$(mpi_tool $language)" "${INSTRUMENTATION[@]}" -I"$BUILD/include" -L"$BUILD/lib" \
        -o "${name%.*}" "$source" "${@:2}" -pthread
}

# Words for mpiexec that start a program under mpilog; its options and the program follow.
MPILOG=(env ${SANITIZER_LIBRARY:+"LD_PRELOAD=$SANITIZER_LIBRARY"} "$BUILD/bin/mpilog")

# record RANKS [MPILOG_OPTION...] PROGRAM [ARGUMENT...]
record() {
    launch -hosts 127.0.0.1 -n "$1" "${MPILOG[@]}" "${@:2}"
}
