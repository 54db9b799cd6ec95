#!/usr/bin/env bash
# traceTOslog2 on text logs.
. "$(dirname "$0")/../support/lib.sh"

STATE='Category[ index=1 name=solve topo=State color=(0,160,0,255,true) width=1 <step=%d> ]'

sample_log() {
    cat <<LOG
$STATE
Category[ index=2 name=message topo=Arrow color=(255,255,255,255,true) width=3 ]
Category[ index=3 name=mark topo=Event color=(1,2,3,4,true) width=2 <%s at %x> { 1 } ]
Primitive[ TimeBBox(0,0.5) Category=1 (0, 0) (0.5, 0) <7> ]
Composite[ TimeBBox(0.5,1) Category=1 NumPrimes=2 <8> ]
Primitive[ TimeBBox(0.5,0.75) Category=2 (0.5, 0) (0.75, 1) ]
Primitive[ TimeBBox(0.75,1) Category=1 (0.75, 1) (1, 1) <9> ]
Primitive[ TimeBBox(2,2) Category=3 (2, 1) <Zürich -> Bern;;ff> ]
YCoordMap[ Nrows=2 Ncolumns=3 Nmethods=1 title=Nodes colnames=< node core > ( 1 5 7 ) ( 0 5 6 ) { 1 } ]
LOG
}

# table FILE [OPTION]: its rows as CSV, without the heading.
table() {
    slog2print --format csv "$@" | tail -n +2
}

# assert_refused REGEX LINE...: a log of one category and these lines.
assert_refused() {
    printf '%s\n' "$STATE" "${@:2}" >bad.txt
    assert_fails "^traceTOslog2: bad.txt: $1" traceTOslog2 -q bad.txt
    [[ ! -e bad.slog2 ]] || fail "an output was left"
}

test_every_kind_of_item_arrives() {
    sample_log >run.txt
    assert_succeeds textlogTOslog2 -q run.txt -o run.slog2
    assert_equal "$(table run.slog2 | cut -d, -f2-12)" '0,state,1,0.0,0.5,0,0.0,0,0.5,solve,step=7
0,composite,1,0.5,1.0,,,,,solve,step=8
1,arrow,2,0.5,0.75,0,0.5,1,0.75,message,
2,state,1,0.75,1.0,1,0.75,1,1.0,solve,step=9
0,event,3,2.0,2.0,1,2.0,1,2.0,mark,Zürich -> Bern at ff'
    assert_matches "$(table run.slog2 -c)" '^3,mark,event,1,2,3,4,true,2,.*,%s at %x,\[1\]$'
    assert_equal "$(table run.slog2 -y | grep Nodes | cut -d, -f3,5-)" '0,node,5,[1]
0,core,6,[1]
1,node,5,[1]
1,core,7,[1]'
}

test_every_kind_of_value_arrives() {
    cat >run.txt <<'LOG'
Category[ index=1 name=all topo=Event color=(0,0,0,0,true) width=1 <%h %d %l %x %X %e %E %s> ]
Primitive[ TimeBBox(1,1) Category=1 (1, 0) <-3;;-4;;-9007199254740993;;ffffffff;;0xFFFFFFFFFFFFFFFF;;1.5;;-2.25;;a b> ]
LOG
    assert_succeeds traceTOslog2 -q run.txt -o run.slog2
    assert_contains "$(table run.slog2)" '-3 -4 -9007199254740993 ffffffff ffffffffffffffff 1.5 -2.25 a b'
}

test_how_it_was_saved_makes_no_difference() {
    local edit
    sample_log >clean.txt
    assert_succeeds traceTOslog2 -q clean.txt -o clean.slog2
    for edit in 's/$/\r/' 'G' 's/$/ # a[0] -> b/' '1s/^/\xef\xbb\xbf/' 's/^/ \t/; s/$/\t /' '1i My run\n# Category[ 1' \
        '/</!s/ /\t/g; /YCoord/s/ /\t/g' 's/^[^<]*Category=/\U&/; s/^Category\|topo=[A-Za-z]*/\L&/g' \
        's/\(index\|name\|topo\|Category\)=/\1 = /g; s/, \([01]\))/,\1)/g' ':a; N; $!ba; s/\n/\r/g'; do
        sed "$edit" clean.txt | head -c -1 >saved.txt
        assert_succeeds traceTOslog2 -q saved.txt -o saved.slog2
        cmp saved.slog2 clean.slog2 || fail "another result after sed '$edit'"
    done
}

test_utf16_is_named() {
    need_command iconv
    sample_log | iconv -t UTF-16 >run.txt
    assert_fails 'UTF-16 text, not a log; save it as UTF-8' traceTOslog2 run.txt
}

test_the_small_limits_of_mpe_are_gone() {
    local name text
    name="a $(printf 'n%.0s' {1..300})"
    text=$(printf 't%.0s' {1..5000})
    for i in {1..700}; do
        echo "Category[ index=$i name=$name topo=Event color=(0,0,0,255,true) width=1 <is %s> ]"
        echo "Primitive[ TimeBBox($i,$i) Category=$i ($i, 0) <$text> ]"
    done >run.txt
    echo "YCoordMap[ Nrows=1 Ncolumns=21 Nmethods=0 title=Wide colnames=<" c{1..20} "> (" {0..20} ") ]" >>run.txt
    assert_succeeds traceTOslog2 -q run.txt -o run.slog2
    assert_equal "$(table run.slog2 | grep -cF ",$name,is $text,")" 700
    assert_contains "$(table run.slog2 -y)" 'Wide,0,20,c20,20'
}

test_the_vertices_count_and_not_the_box() {
    printf '%s\n' "$STATE" 'Primitive[ TimeBBox(0,9) Category=1 (1, 0) (2, 0) ]' \
        'Primitive[ TimeBBox(4,3) Category=1 (3, 0) (4, 0) ]' >run.txt
    run traceTOslog2 run.txt -o run.slog2
    assert_matches "$stdout$stderr" 'time boxes that disagree.* 2$'
    assert_equal "$(table run.slog2 | cut -d, -f5,6)" $'1.0,2.0\n3.0,4.0'
    assert_fails 'run.txt: line 3: the time box from 4 to 3' traceTOslog2 -q -tc run.txt -o tc.slog2
    run traceTOslog2 -q -tcc run.txt -o tcc.slog2
    assert_contains "$stderr" 'run.txt: line 3: the time box'
    cmp tcc.slog2 run.slog2
}

test_what_is_skipped_or_guessed_is_counted() {
    printf '%s\n' 'Category of the day' '' '# note' 'Primitiv[ x ]' \
        'Primitive[ TimeBBox(1,2) Category=5 (1, 0) (2, 1) ]' >run.txt
    run traceTOslog2 run.txt -o run.slog2
    assert_matches "$stdout$stderr" 'lines that hold no item.* 2$'
    assert_matches "$(table run.slog2)" ',arrow,.*UnknownType-5'
}

test_a_malformed_drawable_names_its_line() {
    local head='Primitive[ TimeBBox(1,2) Category=1' both='(1, 0) (2, 0)'
    assert_refused 'line 3: expected "\]", but found no more' '' "$head $both"
    assert_refused 'line 2: expected "\)", but found ", 0' "$head (1,5, 0) (2, 0) ]"
    assert_refused 'line 2: expected "\["' "${head/[/} $both ]"
    assert_refused 'line 2: expected the end of the line' "$head $both ] $head $both ]"
    assert_refused 'line 2: .* no vertex' "$head ]"
    assert_refused 'line 2: expected ">\]"' "$head $both <1 ]"
    assert_refused 'line 2: .* the time nan' "$head (nan, 0) (2, 0) ]"
    assert_refused 'line 2: more values than the 1' "$head $both <1;;2> ]"
    assert_refused 'line 2: value 1: expected a whole number' "$head $both <4294967296> ]"
    assert_refused 'line 2: value 1: .* found "\\x1b' "$head $both <1"$'\e'"> ]"
    assert_refused 'line 2: category 10 is not defined' "${head}0 $both <1> ]"
    assert_refused 'line 3: .* only 1 of the 2 values' "${STATE/\%d/%d %d}" "$head $both <1> ]"
    assert_refused 'line 3: .* defined again' "$head $both <1> ]" "${STATE/\%d/%s}"
    assert_refused 'line 2: .*NumPrimes=2, .* number 1' \
        'Composite[ TimeBBox(1,2) Category=1 NumPrimes=2 ]' "$head $both ]"
    assert_refused 'line 2: .* 0 members' 'Composite[ TimeBBox(1,2) Category=1 NumPrimes=0 ]'
}

test_a_malformed_table_names_its_line() {
    local map='YCoordMap[ Nrows=1 Ncolumns=2 Nmethods=0 title=T colnames=< a > ( 0 1 ) ]'
    assert_refused 'line 2: expected Event, State or Arrow' "${STATE/State/Box}"
    assert_refused 'line 2: .* from 0 to 255, but found "256' "${STATE/160/256}"
    assert_refused 'line 2: the format has "%f"' "${STATE/\%d/%f}"
    assert_refused 'line 2: .*Nrows=2000000000, but it has 1' "${map/Nrows=1/Nrows=2000000000}"
    assert_refused 'line 2: .* a line twice' "$(sed 's/=1/=2/; s/(.*)/& &/' <<<"$map")"
    assert_refused 'line 2: Ncolumns=2 takes 1 colnames' "${map/ a / a b }"
    assert_refused 'line 2: expected "\)"' "${map/0 1/0 1 2}"
}

test_a_log_cut_anywhere_converts_or_gets_one_line() {
    local size
    sample_log >whole.txt
    for ((size = 1; size < $(wc -c <whole.txt); size += 7)); do
        head -c $size whole.txt >cut.txt
        run traceTOslog2 -q cut.txt -o cut.slog2
        [[ $status == [01] && $(wc -l <stderr) == "$status" ]] || fail "at $size bytes:" "$stderr"
    done
}

test_the_corpus_converts_as_in_mpe() {
    need_corpus
    need_checker
    local log reference
    for log in "$CORPUS"/textlog/*.txt; do
        reference=$(corpus_file "${log%.txt}.ref.slog2")
        assert_succeeds traceTOslog2 -q "$log" -o ours.slog2
        slog2check --strict --dump ours.slog2 >ours.dump
        assert_same_file ours.dump <(slog2check --dump "$reference")
        assert_equal "$(table ours.slog2 -y)" "$(table "$reference" -y)"
        assert_equal "$(table ours.slog2 -c | cut -d, -f1-9,12- | sort)" \
            "$(table "$reference" -c | cut -d, -f1-9,12- | sort)"
        if [[ $log == *errtime[1245689].txt ]]; then
            assert_fails 'txt: line (15|17|19|20): ' traceTOslog2 -q -tc "$log" -o ours.slog2
        else
            assert_succeeds traceTOslog2 -q -tc "$log" -o ours.slog2
        fi
    done
}

test_the_example_in_the_man_page_converts() {
    sed -n '/^.Sh EXAMPLES/,/^.Ed/p' "$ROOT/man/textlog.5" | grep -v '^\.' >run.txt
    assert_succeeds traceTOslog2 -q -tc run.txt -o run.slog2
    assert_contains "$(table run.slog2)" 'message,tag=7 size=1024'
}

run_tests "$@"
