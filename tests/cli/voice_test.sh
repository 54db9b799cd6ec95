#!/usr/bin/env bash
# What every command in $BUILD/bin has in common: help, version, errors, warnings and progress.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/completion.sh"

mapfile -t COMMANDS < <(ls "$BUILD/bin")

# FILE | what it is | a command that takes it | the commands that do not refuse it
INPUTS="\
run.slog2|an SLOG2 trace|slog2print|tviewer|slog2.*
run.clog2|a CLOG2 log|clog2TOslog2|tviewer|.*TOslog2|clog2.*|mpicsync
run.clog|a CLOG log|clogTOslog2|tviewer|.*TOslog2
node0/job.etl|an ETL trace|etl2otf|tviewer|.*TOslog2|mpicsync|etl2otf
run.otf|an OTF archive|otfTOslog2|tviewer|.*TOslog2
archive/run.otf2|an OTF2 archive|otfTOslog2|tviewer|.*TOslog2
run.txt|a text log|textlogTOslog2|tviewer|.*TOslog2
archive|a directory with an OTF or OTF2 archive|otfTOslog2|tviewer|.*TOslog2
job.clog2.parts|a directory with the parts of a CLOG2 log|clog2_repair|tviewer|.*TOslog2|clog2.*
run.gz|a compressed file|gunzip|
program|a program|mpilog|
node0|a directory|name a trace file|
empty|empty|check that|"

make_inputs() {
    cp "$DEMO_TRACE" run.slog2
    printf '%s\n' '1 0 enter a' '2 0 leave a' | tee events | make_clog2 run.clog2
    make_clog2 job.clog2 1 <events
    head -c 256 /dev/zero >run.clog
    overwrite run.clog 8 '\0\0\0\x08\0\0\0\x04'        # a shift of time
    overwrite run.clog 40 '\xff\xff\xff\xfe\0\0\0\x03' # the end
    make_etl_job --nodes 2 --steps 1 .
    echo '1:1' >run.otf
    mkdir archive
    printf '\3BOTF2\0 and the rest of an anchor' >archive/run.otf2
    printf '%s\n' '# by a script' 'Primitive[ TimeBBox(1,2) Category=1 (1, 0) (2, 0) ]' >run.txt
    gzip <run.clog2 >run.gz
    cp "$(type -P true)" program
    touch empty
}

# says STATUS REGEX COMMAND...: one line after its name on standard error, and no other output.
says() {
    local status=0 said
    "${@:3}" >stdout 2>stderr || status=$?
    mapfile -t said <stderr
    [[ $status == "$1" && ${#said[@]} == 1 && ${said[0]} =~ ^$3:\ $2 && ! -s stdout ]] ||
        fail "'${*:3}' should end with $1 and /$2/, but ended with $status:" "${said[@]}"
}

test_help_has_an_example_and_fits_a_terminal() {
    local name
    for name in "${COMMANDS[@]}"; do
        assert_succeeds "$name" --help
        assert_matches "$stdout" "^Usage: (mpiexec .*)?$name "
        assert_matches "$(sed -n '/^Example/,$p' stdout)" "^  (.* )?$name "
        assert_equal "$(awk 'length > 80' stdout)" ''
        assert_equal "$("$name" -h)" "$stdout"
    done
}

test_all_have_one_version() {
    local name version
    version=$(slog2print --version | grep -Eo '[0-9]+(\.[0-9]+)+$')
    for name in "${COMMANDS[@]}"; do
        assert_succeeds "$name" --version
        assert_equal "$stdout" "$name (tviewer) $version"
        assert_fails "^$name: cannot write the output" bash -c "$name --version >/dev/full"
    done
}

test_a_wrong_command_line_ends_with_2() {
    local name flag
    for name in "${COMMANDS[@]}"; do
        says 2 "--what is not an option; see $name --help$" "$name" --what file
        says 2 "-:z is not an option; see $name --help$" "$name" -:z file
        says 2 "name a [a-z]+, as in: .*$name .*; see $name --help$" "$name"
        flag=$("$name" --help | sed -En 's/^  (\S+, )?(-[-a-z]+) [A-Z].*/\2/p' | sed -n 1p)
        [[ -z $flag ]] || says 2 "$flag needs a value; see $name --help$" "$name" "$flag"
        [[ $name =~ TOslog2|join|mpicsync|mpilog ]] || says 2 'name one [a-z]+, not a and b' "$name" a b
    done
}

test_an_output_needs_the_name_of_a_file() {
    local command
    for command in clog2TOslog2 slog2filter clog2_join; do
        run "$command" -o - run
        assert_matches "$status $stderr" "^2 $command: -o -: .*name a file"
        run "$command" -o '' run
        assert_matches "$status $stderr" "^2 $command: -o needs the name of a file"
    done
}

test_a_mistyped_option_gets_the_nearest() {
    says 2 '--repot is not an option; did you mean --report\?$' tviewer --repot stats file
    says 2 '-fromat=csv is not an option; did you mean --format\?$' slog2print -fromat=csv file
    says 2 '--fold_polls is not an option; did you mean --fold-polls\?$' traceTOslog2 --fold_polls file
}

test_a_missing_or_foreign_file_ends_with_1() {
    local name
    echo 'This is no trace, but some prose.' >prose
    for name in "${COMMANDS[@]}"; do
        [[ $name != mpilog ]] || continue # which ends as a shell does
        says 1 '-absent: No such file or directory$' "$name" -- -absent
        says 1 'prose: is not? .*; ' "$name" prose
    done
}

test_a_file_of_the_wrong_kind_is_named_with_its_command() {
    make_inputs
    local name file kind advice takers
    while IFS='|' read -r file kind advice takers; do
        for name in "${COMMANDS[@]}"; do
            [[ $name =~ ^($takers${takers:+|}mpilog)$ ]] ||
                says 1 "$file: is $kind(, not [^;]+)?; .*$advice" "$name" "$file" </dev/null
        done
    done <<<"$INPUTS"
}

# flags_of COMMAND: those that its help lists.
flags_of() {
    "$1" --help | grep -E '^  [-/]' | sed -E 's/^  //; s/  .*//' | grep -Eo '(^| )[-/][-?a-zA-Z_]+' |
        tr -d ' '
}

test_every_flag_is_in_the_manual_and_the_completion() {
    local name flag page offered
    for name in "${COMMANDS[@]}"; do
        grep -Eq "^\.Nm $name( ,)?$" "$ROOT/man/$name.1" || fail "$name has no man page"
        page=$(grep '^\.It ' "$ROOT/man/$name.1" | sed 's/\\&//g; s/\\-/-/g')
        offered=$(completions "$name" -)
        assert_contains "$offered" --help
        for flag in $(flags_of "$name"); do
            if [[ $flag == /* ]]; then
                assert_contains "$page" "Cm $flag"
            else
                assert_matches "$page" "(Fl|,) ${flag#-}( |$)"
                assert_contains " $offered " " $flag "
            fi
        done
    done
}

test_what_matches_nothing_gets_a_warning() {
    make_inputs
    says 0 'warning: --drop b\* matches no category' clog2TOslog2 -q --drop 'b*' --drop message run.clog2
    says 0 'warning: --drop b matches no category' slog2filter -q --drop b "$DEMO_TRACE" -o out
    says 0 'warning: -r 999 matches no category' slog2filter -q -r 71,999 "$DEMO_TRACE" -o out
    says 0 'warning: --hide b matches no category' tviewer --hide b --hide a --svg out.svg run.slog2
}

test_a_warning_of_disorder_has_its_place() {
    printf 'Primitive[ TimeBBox(%s,%s) Category=1 (%s, 0) (%s, 0) ]\n' 3 4 3 4 1 2 1 2 >run.txt
    says 0 'warning: run.txt: line 2: a drawable ends at 2 s' textlogTOslog2 -q -tcc run.txt
}

test_a_command_without_an_output_advises_none() {
    printf '%s\n' '1 0 enter a' '2 0 leave a' | make_clog2 job.clog2 1
    make_etl_job --nodes 2 --steps 1 .
    ulimit -Sf 1
    run clog2_repair job.clog2
    assert_matches "$status $stderr" 'cannot write: .*or work on a copy elsewhere$'
    need_command mpicsync
    says 1 '.*cannot write: .*or work on a copy elsewhere$' mpicsync /d:0 'node*/job.etl'
    says 1 'job.clog2.parts: .*merge them first with clog2_repair' mpicsync job.clog2
}

# The bars that each shows | a command line
LONG_JOBS="\
Converting|clog2TOslog2 run.clog2
Filtering|slog2filter run.slog2
Printing|slog2print run.slog2
Printing|clog2_print run.clog2
Writing|clog2_join run.clog2
Reading|clog2_repair run.clog2
Surveying Converting|traceTOslog2 node0/job.etl node1/job.etl
Surveying Converting|etl2otf 'node*/job.etl'
Surveying Reading Writing|mpicsync 'node*/job.etl'"

test_progress_is_shown_on_a_terminal_only() {
    need_command script
    cc -shared -fPIC -o clock.so "$ROOT/tests/programs/racing_clock.c"
    make_halo_clog2 8 500 run.clog2 >/dev/null
    make_etl_job --nodes 2 --steps 40 .
    export ASAN_OPTIONS=${ASAN_OPTIONS:+$ASAN_OPTIONS:}verify_asan_link_order=0
    local bars line bar
    while IFS='|' read -r -u 3 bars line; do
        [[ -e $BUILD/bin/${line%% *} ]] || continue
        SHELL=/bin/sh script -qec "LD_PRELOAD=./clock.so $line >output" /dev/null >shown
        for bar in $bars; do
            assert_matches "$(<shown)" $'\r'"$bar \[[#.]*\] [0-9]+%"
        done
        assert_equal "$(tail -c 4 shown)" $'\r\e[K'
        assert_succeeds sh -c "LD_PRELOAD=./clock.so $line"
    done 3<<<"$LONG_JOBS"
}

run_tests "$@"
