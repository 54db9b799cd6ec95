# shellcheck shell=bash disable=SC2154 # run sets $status and $stdout
# Using an installation as its users do. Source it after lib.sh and mpi.sh.

# assert_records_converts_and_views FOLDER_OF_COMMANDS HALO_PROGRAM
assert_records_converts_and_views() {
    local bin=$1
    run launch -hosts 127.0.0.1 -n 2 env ${SANITIZER_LIBRARY:+"LD_PRELOAD=$SANITIZER_LIBRARY"} \
        "$bin/mpilog" -o run "$2" 3 0
    assert_equal "$status" 0
    # It warns if it misses its twin.
    assert_succeeds launch -hosts 127.0.0.1 -n 2 "$bin/clog2TOslog2" -o both.slog2 run.clog2
    assert_succeeds "$bin/tviewer" both.slog2 --frame
    assert_matches "$stdout" 'both.slog2 +2 ranks'
    assert_succeeds env PATH=/nowhere "$bin/tviewer" run.clog2 --report stats --format csv
    assert_contains "$stdout" 'MPI_Waitall,state,6,'
}

# assert_example_writes_a_trace PREFIX FLAG...: ./mine, from slog2(3), writes mine.slog2.
assert_example_writes_a_trace() {
    sed -n '/^#include <slog2.h>/,/^}/p' "$ROOT/man/slog2.3" >mine.c
    "${CC:-cc}" "${INSTRUMENTATION[@]}" -o mine mine.c "${@:2}"
    assert_succeeds ./mine
    assert_contains "$("$1/bin/slog2print" -c mine.slog2)" 'count=100 '
}

# package_flags PREFIX PACKAGE: leaves what pkg-config says in the array $flags.
# shellcheck disable=SC2034 # the tests read it
package_flags() {
    need_command pkg-config
    read -ra flags <<<"$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs "$2")"
}
