#!/usr/bin/env bash
# A sample of `make check-damage` on generated files, the faults that it found, and its verdicts.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"
. "$ROOT/tests/support/archives.sh"
. "$ROOT/tests/cli/clog1_logs.sh"
. "$ROOT/tests/damage/readers.sh"

# assert_withstands CUTS CHANGES INPUT: and the damage is such that some of it is noticed.
assert_withstands() {
    local figures
    # The libraries of OTF and MPI leak, which is not the commands' fault.
    [[ $3 != *.otf* && $3 != *.etl && $3 != *.clog2 ]] || export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
    figures=$(damage_input "$@") || fail 'faults:' "$figures"
    assert_matches "$figures" '^runs [1-9][0-9]* refused [1-9]'
}

small_archive() {
    mkdir in
    printf '%s\n' '1 0 enter MPI_Send' '2 0 send 0 1 5 64' '3 0 leave MPI_Send' '1 1 enter MPI_Recv' \
        '4 1 receive 0 0 5 64' '5 1 leave MPI_Recv' | (cd in && archive "$1" run)
}

test_slog2() {
    mkdir in && ping_trace in/run.slog2
    assert_withstands 3 7 in/run.slog2
}

test_clog2() {
    mkdir in && make_halo_clog2 2 2 in/run.clog2 >/dev/null
    assert_withstands 2 3 in/run.clog2
}

test_clog() {
    mkdir in && small_clog1 >in/run.clog
    assert_withstands 3 5 in/run.clog
}

test_text_log() {
    mkdir in && text_log work >in/run.txt
    assert_withstands 3 5 in/run.txt
}

test_etl() {
    make_etl_job --nodes 2 --ranks-per-node 1 --steps 1 in
    assert_withstands 1 2 'in/node*/job.etl'
}

test_otf() {
    need_command make_archive
    small_archive otf
    assert_withstands 3 6 in/run.otf
}

test_otf2() {
    need_command make_archive
    small_archive otf2
    assert_withstands 1 4 in/run.otf2
}

test_an_otf2_anchor_that_claims_a_billion_properties() {
    need_command make_archive
    small_archive otf2
    overwrite in/run.otf2 46 '\0\0\0\x40\0\0\x40'
    assert_fails 'run.otf2: offset 49: is damaged: it claims 1073741888 properties in' otfTOslog2 in/run.otf2
}

test_the_filter_blames_its_input_for_a_line_that_stands_twice() {
    printf '%s\n' 'map View rank' 'line 1111638594 0' 'line 1128481603 1' 'state 0 0 1 work' | make_trace run.slog2
    LC_ALL=C sed -i 's/CCCC/BBBB/' run.slog2
    assert_fails '^slog2filter: run.slog2: the map "View" lists a line twice' slog2filter -o out.slog2 run.slog2
}

test_a_damaged_rank_brings_no_million_clocks() {
    need_command mpicsync
    printf '%s\n' '1 0 send 1 5 64' '2 1 receive 0 5 64' '7 1 send 0 5 64' | make_clog2 run.clog2
    local seven
    seven=$(LC_ALL=C grep -obUaP '\x40\x1c\0{6}' run.clog2 | head -n 1 | cut -d: -f1)
    overwrite run.clog2 $((seven + 13)) '\x0f'
    assert_contains "$(clog2_print run.clog2)" ' rank=983041 '
    assert_succeeds mpicsync run.clog2
    assert_contains "$stdout" ': 2 clocks;'
}

# assert_verdict SCRIPT FAULT: on a command that runs the script.
assert_verdict() {
    mkdir -p bin here
    printf '#!/bin/sh\n%s\n' "$1" >bin/suspect && chmod +x bin/suspect
    echo 'some bytes' >here/input
    PATH=$PWD/bin:$PATH run env -C here damage 0 1 input input <<<suspect
    assert_equal "$status" 1
    assert_contains "$stdout" "input, variant 0: suspect: $2"
}

test_each_kind_of_fault_is_seen() {
    assert_verdict 'kill -KILL $$' Killed
    assert_verdict 'exit 2' 'exited with neither'
    assert_verdict 'echo suspect: bad >&2; exit 1' 'did not name the file'
    assert_verdict 'echo Assertion failed >&2' 'said something'
    assert_verdict 'echo suspect: input: out of memory >&2; exit 1' 'ran away'
    assert_verdict 'echo suspect: input: bad >&2; : >output; exit 1' 'left a file behind'
    assert_verdict 'echo >>input' 'changed its input'
}

run_tests "$@"
