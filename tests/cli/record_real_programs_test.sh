#!/usr/bin/env bash
# mpilog on other people's programs, unmodified.
. "$(dirname "$0")/record_support.sh"

open_in_jumpshot() {
    need_jumpshot
    convert_as_mpe "$1"
    need_command Xvfb
    need_command xdotool
    [[ -x $SHARED/tools/jumpshot-check ]] || skip 'needs ../shared/tools/jumpshot-check'
    assert_contains "$("$SHARED/tools/jumpshot-check" theirs.slog2)" 'ok first_draw_ms='
}

# In this mode NetPIPE checks every byte that it receives, and prints no timings.
record_netpipe() {
    need_recorder
    need_command NPmpich2
    local words=(NPmpich2 -i -n 5 -u 4096 -p 0)
    on_processes 2 "${words[@]}" -o plain.out >plain 2>&1
    record 2 "${words[@]}" -o recorded.out >recorded 2>&1
    assert_same_file recorded.out plain.out
    assert_contains "$(<plain)" 'Integrity check passed'
    assert_equal "$(grep -c passed recorded)" "$(grep -c passed plain)"
    read_story NPmpich2
    assert_equal "$(arrows | wc -l)" "$(grep -c '^call .* Send$' story)"
    assert_equal "$(arrows | awk '$4 != $5')" ''
}

test_netpipe() {
    record_netpipe
}

test_jumpshot_opens_netpipe() {
    need_jumpshot
    record_netpipe
    open_in_jumpshot NPmpich2
}

# Without the columns of seconds and MFLOPS.
lu_results() {
    awk '$1 == "WALL" { $9 = $10 = $11 = "" } { print }'
}

record_lu() {
    need_recorder
    local libraries=("${SCALAPACK_ROOT:-/nowhere}"/usr/lib/*/scalapack)
    local xdlu=${libraries[0]}/mpich-tests/xdlu
    [[ -x $xdlu ]] || skip "needs SCALAPACK_ROOT, with Debian's scalapack-mpi-test unpacked in it"
    export LD_LIBRARY_PATH=${libraries[0]%/*}
    printf '%s\n' "'LU'" "'two ranks'" "'LU.out'" 6 1 100 100 1 16 1 1 1 1 2 '1 2' '2 1' 1.0 F >LU.dat
    on_processes 2 "$xdlu" | lu_results >plain
    record 2 "$xdlu" | lu_results >recorded
    assert_contains "$(<recorded)" '2 tests completed and passed'
    assert_same_file recorded plain
    read_story xdlu
    (($(arrows | wc -l) > 100)) || fail 'too few arrows'
    assert_equal "$(arrows | wc -l)" "$(grep -cE '^call .* (S|Is|Rs)end$' story)"
    assert_equal "$(arrows | awk '$4 != $5')" ''
}

test_scalapack() {
    record_lu
}

test_jumpshot_opens_scalapack() {
    need_jumpshot
    record_lu
    open_in_jumpshot xdlu
}

run_tests "$@"
