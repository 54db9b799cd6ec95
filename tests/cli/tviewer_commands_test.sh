#!/usr/bin/env bash
# The command language without a screen: -c, and the options that choose what is written.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"

demo() {
    tviewer "$DEMO_TRACE" "$@"
}

# assert_alike ARGUMENT... -- ARGUMENT...: both give the same output, which is not the plain frame.
assert_alike() {
    local first=()
    while [[ $1 != -- ]]; do first+=("$1") && shift; done
    assert_succeeds demo "${first[@]}"
    assert_equal "$stdout" "$(demo "${@:2}")"
    [[ $stdout != "$(demo)" ]] || fail "'${first[*]}' changed nothing"
}

# assert_misused REGEX ARGUMENT...
assert_misused() {
    assert_fails "$1" demo "${@:2}"
    assert_equal "$status:$stdout" 2:
}

test_commands_do_what_the_options_do() {
    assert_alike -c 'ranks 2-5' -- --ranks 2-5
    assert_alike -c 'hide MPI_Wait*' -- --hide 'MPI_Wait*'
    assert_alike -c 'map comm' -- --map 1
    assert_alike -c 'set ascii on' -- --ascii
    assert_alike -c 'set colors=16' -c 'set light' -- --color=16 --light
    assert_alike -c 'find allreduce' -- --find allreduce
}

test_a_command_may_be_typed_loosely() {
    assert_alike -c $' :Zoom_In \r' -- -c zoom-in
    assert_alike -c 'hid   waitall' -- -c 'hide waitall'
    assert_alike -c 'colour waitall orange' --color -- -c 'color waitall orange' --color
    assert_alike -c '4ms..6ms' -c '' -- -c 'time 4ms..6ms'
}

test_commands_run_in_order_and_each_is_undone_as_one() {
    assert_alike -c zoom-in -c 'ranks 0-3' -c undo -- -c zoom-in
    assert_alike -c 'ranks 0-3' -c undo -c redo -- -c 'ranks 0-3'
    assert_equal "$(demo -c 'hide waitall' -c 'show waitall')" "$(demo)"
}

test_each_command_ends_before_the_next() {
    slow_rank_trace run.slog2 8 5 200 2000
    assert_succeeds tviewer run.slog2 -c 'order busy' -c first-row -c pin -c 'order rank'
    assert_matches "$(grep -E '%$' <<<"$stdout" | head -n 1)" '^[^0-9]*5 '
}

test_the_steps_are_settings() {
    assert_alike -c 'set zoom-step 4' -c zoom-in -- -c zoom-in -c zoom-in
    assert_alike -c 'set zoom 8' -c zoom-in -c 'set pan 100%' -c pan-right -- \
        -c 'set zoom 8' -c zoom-in -c page-right
}

test_every_key_runs_as_a_command() {
    local name commands=()
    for name in $(tviewer --keys | sed -n '/^Keys as commands/,$p' | grep -Eo ' :[a-z-]+' | tr -d :); do
        [[ $name =~ ^(export|command|close|stop)$ ]] || commands+=(-c "$name")
    done
    ((${#commands[@]} > 150))
    assert_succeeds demo "${commands[@]}"
}

test_a_wrong_command_is_a_wrong_command_line() {
    assert_misused "^tviewer: -c 'zom-in': no command .*did you mean zoom-in" -c zom-in
    assert_misused 'did you mean hide' -c 'hdie wait'
    assert_misused 'could be color, coloring' -c 'col red'
    assert_misused 'no command "frobnicate"; .*--keys' -c frobnicate
    assert_misused 'write :rank N' -c rank
    assert_misused ':undo takes no words' -c 'undo 3'
    assert_misused 'needs words' -c export
}

test_a_failing_command_is_an_error_in_every_form() {
    local form
    for form in --frame --report=stats --svg=out.svg --chrome=out.json; do
        assert_fails "^tviewer: -c 'rank 99': " demo -c 'rank 99' "$form"
        assert_equal "$status:$stdout" 1:
    done
    [[ ! -e out.svg && ! -e out.json ]]
    assert_fails 'lines takes braille\|box, not "dots"' demo -c 'set lines dots'
    assert_fails 'zoom-step takes 1.1..100, not "nan"' demo -c 'set zoom-step nan'
    assert_fails 'did you mean sidebar' demo -c 'set sidbar on'
    assert_fails 'missing.slog2: No such file' demo -c 'open missing.slog2'
}

test_an_export_is_whole_or_an_error() {
    assert_succeeds demo -c 'export a.svg' -c quit -c 'export b.svg'
    assert_equal "$stdout" ''
    [[ $(tail -n 1 a.svg) == '</svg>' && ! -e b.svg ]]
    assert_fails "-c 'export c.json': .*cannot write" \
        bash -c "ulimit -Sf 4; tviewer '$DEMO_TRACE' -c 'export c.json'"
    [[ ! -e c.json ]]
}

test_commands_set_the_scope_of_reports_and_exports() {
    assert_alike -c 'ranks 2-5' -c 4ms..6ms --report stats -- --ranks 2-5 --time 4ms..6ms --report stats
    assert_alike -c 'ranks 2-5' --chrome - -- --ranks 2-5 --chrome -
    assert_alike -c 'hide waitall' --svg - -- --hide waitall --svg -
    assert_alike -c 'find allreduce' --report matches -- --find allreduce --report matches
    assert_alike -c 'clusters 2' --report clusters -- --clusters 2 --report clusters
}

test_the_advice_on_clusters_can_be_followed() {
    assert_fails 'or 0 to let the traffic decide' tviewer "$DEMO_TRACE" -c 'clusters none'
    assert_alike -c 'clusters 2' -c 'clusters 0' --report clusters -- --report clusters
}

test_the_histogram_takes_a_category() {
    assert_succeeds demo --report histogram --category allreduce
    assert_contains "$stdout" MPI_Allreduce
    assert_fails 'no such category' demo --report histogram --category reduce
}

test_options_that_contradict_get_one_line() {
    assert_misused '--frame and --report do not go together' --frame --report stats
    assert_misused '--svg and --chrome do not go together' --svg a --chrome b
    assert_misused '--report is given twice' --report stats --report waits
    assert_misused '--format goes with --report' --format csv
    assert_misused '--against goes with --report stats' --against old.slog2
    assert_misused '--find goes with --report matches' --report stats --find wait
    assert_misused '--report matches goes with --find' --report matches
    assert_misused '--category goes with --report histogram' --svg - --category wait
    assert_misused '--clusters goes with --report clusters' --report waits --clusters 2
    assert_misused 'as in --clusters 4' --report clusters --clusters 0
    assert_misused '--find: .*dur>1ms' --find 'dur>soon'
}

test_open_changes_the_trace_and_keeps_the_settings() {
    ping_trace 'é ping.slog2'
    assert_succeeds demo -c 'set ascii' -c 'ranks 3' -c 'open é ping.slog2'
    assert_equal "$stdout" "$(tviewer 'é ping.slog2' --ascii)"
}

test_convert_takes_options_and_no_shell() {
    make_halo_clog2 4 10 run.clog2 >/dev/null
    run tviewer run.clog2 -c "convert --drop 'MPI_Wait*' --drop '\$(touch hit)'" --report stats
    assert_matches "$status $stderr" '^0 tviewer: warning: --drop ..touch hit. matches no category'
    assert_lacks "$stdout" MPI_Waitall
    [[ ! -e hit ]]
    assert_succeeds tviewer run.clog2 --report stats
    assert_contains "$stdout" MPI_Waitall
    assert_fails 'bogus' tviewer run.clog2 -c 'convert --bogus'
    assert_fails 'not for :convert' tviewer run.clog2 -c 'convert -o other.slog2'
    assert_fails 'closing . is missing' tviewer run.clog2 -c "convert --drop 'a"
    assert_fails 'halo16.slog2 is no log' demo -c convert
}

test_the_man_page_lists_just_what_the_table_has() {
    assert_equal "$(awk '/^\.Sh/ { wanted = /KEYS|COMMANDS/ } /^\.Ed/ { listing = 0 }
        wanted && listing; /^\.Bd -literal$/ { listing = 1 }' "$ROOT/man/tviewer.1" | sed 's/\\e/\\/')" \
        "$(tviewer --keys)"
}

test_no_key_or_name_has_two_meanings() {
    assert_equal "$(tviewer --keys | sed '/^Commands/,$d' | grep '^  [^ ]' | cut -c3-13 |
        tr -s ' ' '\n' | sort | uniq -d)" ''
    assert_equal "$(tviewer --keys | sed -n '/^Keys as commands/,$p' | grep -Eo ' :[a-z-]+' |
        sort | uniq -d)" ''
}

test_a_tag_from_a_table_leaves_its_scope_and_the_name_of_that() {
    assert_contains "$(tviewer "$DEMO_TRACE" -c 'time 2ms..8ms' -c waits -c tag --size 140x30)" \
        'scope: an earlier view'
}

run_tests "$@"
