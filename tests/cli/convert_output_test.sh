#!/usr/bin/env bash
# The converter's output: whole or not at all, and fit for MPE's own tools.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/drawables.sh"

# Leaves a log in the case's directory, and an older output alone in out/.
prepare() {
    make_halo_clog2 16 "$1" run.clog2 >/dev/null
    mkdir -p out
    echo older >out/run.slog2
}

assert_untouched() {
    assert_equal "$(ls -A out) $(<out/run.slog2)" 'run.slog2 older'
}

test_a_file_size_limit_leaves_the_older_output() {
    prepare 200
    assert_fails '^clog2TOslog2: out/run.slog2: cannot write: File too large; free some space' \
        bash -c 'ulimit -Sf 300; exec clog2TOslog2 -o out/run.slog2 run.clog2'
    assert_untouched
}

test_a_full_disk_leaves_the_older_output() {
    prepare 200
    unshare -rm mount -t tmpfs none out 2>/dev/null || skip 'needs to mount a small file system'
    # shellcheck disable=SC2016 # the inner shell expands it
    assert_fails 'out/run.slog2: cannot write: No space left on device' unshare -rm bash -c '
        mount -t tmpfs -o size=400k none out && echo older >out/run.slog2
        clog2TOslog2 -o out/run.slog2 run.clog2
        status=$?; ls -A out; cat out/run.slog2; exit $status'
    assert_equal "$stdout" $'run.slog2\nolder'
}

has_written() {
    [[ $(awk '$1 == "wchar:" { print $2 }' "/proc/$1/io") -gt 0 ]]
}

test_a_kill_in_the_middle_leaves_the_older_output() {
    prepare 5000
    local signal pid status
    for signal in KILL TERM; do
        clog2TOslog2 -o out/run.slog2 run.clog2 &
        pid=$!
        # It runs only in short bursts, so that it cannot finish between a look and the signal.
        while kill -STOP $pid && ! has_written $pid; do
            kill -CONT $pid
            sleep 0.002
        done
        kill -$signal $pid
        kill -CONT $pid 2>/dev/null || true
        status=0
        wait $pid || status=$?
        assert_equal "$status" $((128 + $(kill -l $signal)))
        assert_untouched
    done
}

test_an_output_behind_a_link_is_replaced_there() {
    prepare 2
    chmod 640 out/run.slog2
    ln -s out/run.slog2 link.slog2
    assert_succeeds clog2TOslog2 -o link.slog2 run.clog2
    assert_equal "$(stat -c '%F %a' link.slog2 out/run.slog2)" $'symbolic link 777\nregular file 640'
    assert_succeeds slog2print out/run.slog2
}

test_mpes_slog2print_reads_every_drawable_of_every_shape_of_tree() {
    need_jumpshot
    make_halo_clog2 4 60 run.clog2 1 skew >/dev/null
    local children leaf
    for children in 2 4; do
        for leaf in 1k 1m; do
            clog2TOslog2 -q -nc $children -ls $leaf run.clog2
            assert_sound run.slog2
            java -jar "$JUMPSHOT_LIB/slog2printserial.jar" run.slog2 >theirs
            assert_equal "$(grep -c '^[0-9]*: Primitive' theirs)" 2184
            assert_same_file <(slog2print run.slog2) theirs
        done
    done
}

test_jumpshot_opens_it() {
    need_jumpshot
    need_command Xvfb
    need_command xdotool
    [[ -x $SHARED/tools/jumpshot-check ]] || skip 'needs ../shared/tools/jumpshot-check'
    make_halo_clog2 4 200 run.clog2 >/dev/null
    clog2TOslog2 -q -nc 4 -ls 1k run.clog2
    assert_contains "$("$SHARED/tools/jumpshot-check" run.slog2)" 'ok first_draw_ms='
}

test_one_core_and_two_give_the_same_file_and_the_same_failure() {
    make_halo_clog2 8 2000 run.clog2 >/dev/null
    local core
    core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
    traceTOslog2 -q -o two.slog2 run.clog2
    taskset -c "$core" traceTOslog2 -q -o one.slog2 run.clog2
    assert_same_file one.slog2 two.slog2
    assert_fails 'two.slog2: cannot write' bash -c 'ulimit -Sf 1000; exec traceTOslog2 -o two.slog2 run.clog2'
    assert_same_file one.slog2 two.slog2
}

run_tests "$@"
