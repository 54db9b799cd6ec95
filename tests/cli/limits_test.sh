#!/usr/bin/env bash
# The page of limits, and the refusal of logs that pass them. slog2_limits_test.c has SLOG2's.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/traces.sh"

# Prints "NAME VALUE" for each.
limits_in_header() {
    sed -nE 's/^(#define| +) ?([A-Z_]+) (= )?([0-9e]+)\b.*/\2 \4/p' "$ROOT/common/limits.h" | sort
}

limit() {
    limits_in_header | awk -v name="$1" '$1 == name { print $2 }'
}

# assert_refused REGEX LOG
assert_refused() {
    assert_fails "^traceTOslog2: $2: $1" traceTOslog2 -o out.slog2 "$2"
    [[ ! -e out.slog2 ]] || fail 'an output was left'
}

test_the_page_states_each_limit_of_the_header() {
    assert_equal "$(limits_in_header | wc -l)" \
        "$(grep -cE '^ +[A-Z_]+ =|^#define [A-Z_]+ ' "$ROOT/common/limits.h")"
    assert_equal "$(awk '$1 == ".It" { print name, $2 } { name = $2 }' "$ROOT/man/tviewer-limits.7" | sort)" \
        "$(limits_in_header)"
}

test_a_state_too_many_is_open() {
    need_command make_archive # as a sign that OTF was found
    local most
    most=$(limit MOST_OPEN_STATES)
    echo 1:1 >run.otf
    printf '%s\n' DTRf4240 'DP1NM"rank"' 'DF1G0NM"descend"' >run.0.def
    { printf '1\n*1\n' && head -n $((most + 1)) < <(yes E1); } >run.1.events
    assert_refused "more than $most open states on one thread; see tviewer-limits\(7\)$" run.otf
}

# Searching the stack, or the categories, for each of these would take minutes.
test_deep_nesting_of_many_categories_is_not_quadratic() {
    need_command make_archive
    echo 1:1 >run.otf
    awk 'BEGIN { print "DTRf4240"; for (i = 1; i <= 100000; i++) printf "DF%xG0NM\"f%d\"\n", i, i }' >run.0.def
    awk 'BEGIN { for (i = 1; i <= 100000; i++) printf "%x\n*1\nE%x\n", i, i }' >run.1.events
    ulimit -t 30
    assert_succeeds tviewer --frame run.otf
    assert_succeeds slog2print -c run.slog2
    assert_equal "$(grep -c 'name=f[0-9]* (unfinished)' stdout)" 100000
}

test_the_longest_line_of_text_and_one_more_byte() {
    local most
    most=$(limit LONGEST_TEXT_LINE)
    { text_log work && head -c "$most" /dev/zero | tr '\0' '#'; } >run.txt
    assert_succeeds traceTOslog2 -o longest.slog2 run.txt
    echo '#' >>run.txt
    assert_refused "line 3: more than $most bytes in a line; see tviewer-limits\(7\)$" run.txt
}

test_a_text_log_with_a_vast_hole_is_refused_at_its_start() {
    text_log work >run.txt
    truncate -s 64G run.txt || skip 'needs sparse files'
    assert_refused 'line 3: holds a NUL byte' run.txt
}

test_lines_are_counted_with_any_ending() {
    { text_log work && printf '#\r\r\n#\r\r#\r\n\n\rPrimitive[ x'; } >run.txt
    assert_refused 'line 9: expected' run.txt
}

test_a_larger_etl_buffer() {
    make_etl_job --steps 1 job
    overwrite job/node0/job.etl 104 '\x08\0\0\x01'
    assert_refused ".*buffers of more than $(limit LARGEST_ETL_BUFFER) bytes" job/node0/job.etl
}

run_tests "$@"
