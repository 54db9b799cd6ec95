#!/usr/bin/env bash
# traceTOslog2 --plugin, with the example library and with one that commits faults.
. "$(dirname "$0")/../support/lib.sh"

# build LIBRARY SOURCE [FLAG...]
build() {
    need_command cc
    cc -shared -fPIC -I"$ROOT" -o "$1" "$ROOT/tests/$2" "${@:3}"
}

table() {
    slog2print --format csv "$@" | tail -n +2
}

# assert_fault FAULT REGEX
assert_fault() {
    assert_fails "^traceTOslog2: faulty.so: $2" traceTOslog2 -q --plugin faulty.so -o out.slog2 "$1"
    [[ ! -e out.slog2 ]] || fail "an output was left"
}

test_the_example_converts_a_log_in_any_order() {
    build libsteps.so examples/trace_plugin.c -fvisibility=hidden
    printf '%s\n' '1 2 3 70000' '0 0.5 0.75 12' >'my steps.log'
    assert_succeeds traceTOslog2 -q --plugin libsteps.so -o steps.slog2 my steps.log
    assert_equal "$(table steps.slog2 | cut -d, -f3,5-7,11,12)" 'state,0.5,0.75,0,step,number=12
state,2.0,3.0,1,step,number=70000'
}

test_a_library_is_found_by_path_or_by_the_dynamic_linker() {
    mkdir lib
    build lib/libsteps.so examples/trace_plugin.c
    echo '0 1 2 3' >steps.log
    assert_succeeds traceTOslog2 -q --plugin lib/libsteps.so -o a.slog2 steps.log
    LD_LIBRARY_PATH=lib assert_succeeds traceTOslog2 -q --plugin libsteps.so -o b.slog2 steps.log
    cmp a.slog2 b.slog2
}

test_a_library_may_print_its_help() {
    build libsteps.so examples/trace_plugin.c
    assert_succeeds traceTOslog2 --plugin libsteps.so -o out.slog2 -- -h
    assert_equal "$stdout" 'Name a log with lines of RANK START END STEP.'
    [[ ! -e out.slog2 ]]
}

test_maps_composites_and_undefined_categories_arrive() {
    build faulty.so support/plugins/faulty.c
    assert_succeeds traceTOslog2 -q -tc --plugin faulty.so -o out.slog2 none
    assert_equal "$(table out.slog2 | cut -d, -f2-12)" '0,state,1,1.0,1.5,0,1.0,0,1.5,work,n=1
0,composite,1,2.0,3.5,,,,,work,n=256
1,state,1,2.0,2.5,0,2.0,0,2.5,work,n=2
2,state,1,3.0,3.5,0,3.0,0,3.5,work,n=3
0,arrow,77,4.0,4.5,0,4.0,1,4.5,UnknownType-77,'
    assert_matches "$(table out.slog2 -c)" '^1,work,state,1,2,3,4,true,1,.*,n=%h,\[1\]$'
    assert_equal "$(table out.slog2 -y | grep Nodes | cut -d, -f3,5,6 | xargs)" \
        '0,node,7 0,core,8 1,node,7 1,core,9'
}

test_a_library_that_does_not_load_gets_one_line() {
    assert_fails '^traceTOslog2: none.so: .*No such file' traceTOslog2 --plugin none.so -o o.slog2 x
    seq 100 >text.so
    assert_fails '^traceTOslog2: text.so: .*cc -shared' traceTOslog2 --plugin text.so -o o.slog2 x
    build faulty.so support/plugins/faulty.c -DTRACE_Get_next_primitive=other
    assert_fault none 'has no function TRACE_Get_next_primitive'
    build faulty.so support/plugins/faulty.c -DTRACE_Get_next_ycoordmap=other
    assert_fault none 'item 2: .*lacks .*TRACE_Get_next_ycoordmap'
    build faulty.so support/plugins/faulty.c -DTRACE_Peek_next_composite=other
    assert_fault none 'item 4: .*lacks TRACE_Peek_next_composite'
    build faulty.so support/plugins/faulty.c -Dstrcmp=unheard_of
    assert_fault none 'undefined symbol: unheard_of'
}

test_an_error_code_comes_with_the_words_of_the_library() {
    build faulty.so support/plugins/faulty.c
    assert_fault code 'item 4: TRACE_Peek_next_primitive failed with code 42: it \\x1b\[31mbroke$'
    assert_fault mute '"mute": TRACE_Open failed with code 5: the library does not say why'
    assert_fault close 'TRACE_Close failed with code 9'
}

test_nonsense_gets_one_line() {
    build faulty.so support/plugins/faulty.c
    assert_fault kind 'item 1: .* the kind 7'
    assert_fault 'huge name' 'item 1: .* 2147483647 bytes of name'
    assert_fault shape 'item 1: .* the shape 9'
    assert_fault format 'item 1: the format has "%f"'
    assert_fault rows 'item 2: .* 6442450941 cells'
    assert_fault columns 'item 2: .* 0 columns'
    assert_fault cells 'item 2: .* 6 cells, but gives 5'
    assert_fault negative 'item 3: .* -2 times'
    assert_fault overrun 'item 3: .* 2 times, but gives 1000'
    assert_fault 'no times' 'item 3: .* no vertex'
    assert_fault 'no lines' 'item 3: .* 2 times and 0 lines'
    assert_fault nan 'item 3: .* the time nan'
    assert_fault 'short info' 'item 3: .* only 0 of the 1 values'
    assert_fault members 'item 4: .* -1 members'
}

run_tests "$@"
