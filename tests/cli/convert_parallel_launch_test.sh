#!/usr/bin/env bash
# When the converter starts MPI, and how its processes fail.
. "$(dirname "$0")/parallel_support.sh"

test_damage_in_any_slab_gives_the_one_message_and_no_output() {
    need_twin
    make_halo_clog2 4 400 sound.clog2 >/dev/null
    local block alone
    for block in 1 8 14; do
        cp sound.clog2 run.clog2
        overwrite run.clog2 $((1024 + block * 65536 + 20)) '\x7f'
        assert_fails 'no record has type' clog2TOslog2 run.clog2
        alone=$stderr
        assert_fails 'no record has type' on_processes 3 clog2TOslog2 run.clog2
        assert_equal "$stderr$stdout" "$alone"
    done
    assert_equal "$(find . -name '*slog2*')" ''
}

test_a_full_disk_keeps_the_older_output() {
    need_twin
    make_halo_clog2 4 400 run.clog2 >/dev/null
    echo older >run.slog2
    # Not by ulimit -f, since MPI's own shared memory is a file too.
    cat >full.c <<'END'
#include <errno.h>
#include <sys/types.h>
ssize_t pwrite64(int file, const void *bytes, size_t size, off_t offset) { errno = ENOSPC; return -1; }
END
    cc -shared -fPIC -o full.so full.c
    export ASAN_OPTIONS=verify_asan_link_order=0
    local converter=("$BUILD/bin/clog2TOslog2" run.clog2)
    assert_fails 'run.slog2: .*No space left' \
        launch -n 1 "${converter[@]}" : -n 1 -env LD_PRELOAD "$PWD/full.so" "${converter[@]}"
    assert_equal "$(<run.slog2)" older
    assert_no_drafts
}

test_mistakes_are_reported_once() {
    need_twin
    make_halo_clog2 4 10 run.clog2 >/dev/null
    assert_fails 'is not an option' on_processes 2 clog2TOslog2 --nonsense run.clog2
    assert_fails 'cannot create it' on_processes 2 clog2TOslog2 -o nowhere/run.slog2 run.clog2
    assert_fails 'same arguments' \
        launch -n 1 "$BUILD/bin/clog2TOslog2" run.clog2 : -n 1 "$BUILD/bin/clog2TOslog2" other.clog2
    assert_equal "$(on_processes 2 clog2TOslog2 --help | grep -c '^Usage: clog2TOslog2')" 1
}

test_a_log_that_one_node_lacks_or_has_otherwise() {
    need_twin
    mkdir a b
    make_halo_clog2 4 100 a/run.clog2 >/dev/null
    assert_fails 'run.clog2: .*No such file' on_nodes a b -- clog2TOslog2 -o "$PWD/out.slog2" run.clog2
    make_halo_clog2 4 200 b/run.clog2 >/dev/null
    assert_fails 'not the same on all nodes' on_nodes a b -- clog2TOslog2 -o "$PWD/out.slog2" run.clog2
    assert_equal "$(find . -name '*slog2*')" ''
}

test_processes_on_other_hosts_share_a_draft_by_its_name() {
    need_twin
    unshare --uts hostname elsewhere 2>/dev/null || skip 'needs unshare --uts'
    make_halo_clog2 4 200 run.clog2 >/dev/null
    local converter=("$BUILD/bin/clog2TOslog2" -q run.clog2)
    clog2TOslog2 -q -o one.slog2 run.clog2
    launch -n 1 "${converter[@]}" : \
        -n 1 unshare --uts sh -c 'hostname localhost && exec "$@"' sh "${converter[@]}"
    assert_same_file <(contents run.slog2) <(contents one.slog2)
    assert_no_drafts
}

test_variables_left_from_an_allocation_start_no_mpi() {
    make_halo_clog2 4 10 run.clog2 >/dev/null
    assert_lacks "$(ldd "$BUILD/bin/traceTOslog2")" libmpi
    assert_succeeds env PMI_RANK=1 PMI_SIZE=4 PMI_FD=77 SLURM_PROCID=1 timeout 20 clog2TOslog2 run.clog2
    assert_contains "$stdout" 'Wrote run.slog2'
}

test_a_viewer_under_mpiexec_converts_alone() {
    need_twin
    make_halo_clog2 4 10 run.clog2 >/dev/null
    run launch -n 1 true : -n 1 "$BUILD/bin/tviewer" run.clog2 --frame --size 80x24
    assert_equal "$status" 0
    assert_contains "$stdout" MPI_
}

test_without_its_twin_the_first_process_converts_alone() {
    need_mpi
    make_halo_clog2 4 10 run.clog2 >/dev/null
    mkdir bin
    cp "$BUILD/bin/traceTOslog2" bin
    run launch -n 3 bin/traceTOslog2 run.clog2
    assert_equal "$status $(grep -c '^Wrote' stdout) $(grep -c 'works alone' stderr)" '0 1 1'
}

test_jumpshot_opens_the_result() {
    need_twin
    need_jumpshot
    need_command Xvfb
    need_command xdotool
    [[ -x $SHARED/tools/jumpshot-check ]] || skip 'needs ../shared/tools/jumpshot-check'
    random_run 9 14000 | make_clog2 run.clog2
    on_processes 3 clog2TOslog2 -q -ls 4k run.clog2
    assert_contains "$("$SHARED/tools/jumpshot-check" run.slog2)" 'ok first_draw_ms='
}

run_tests "$@"
