#!/usr/bin/env bash
# slog2print's text and flags, on traces of the project's own.
. "$(dirname "$0")/../support/lib.sh"

small_trace() {
    make_trace small.slog2 <<'END'
event 0 0 first
state 0 0 4 long
state 1 1 2 short
arrow 0 1 3 1.5 back
event 1 4 last
END
}

# Many equal times, on the edges of many small nodes. Each drawable has a number of its own.
crowded_trace() {
    awk -v seed="$1" 'BEGIN {
        srand(seed)
        print "leaf 200\nfanout", 2 + seed % 3
        print "category state s 000000 n=%d\ncategory event e 000000 n=%d"
        for (n = 1; n <= 500; n++) {
            t = int(rand() * 40)
            if (n % 3) print "state", n % 4, t, t + int(rand() ^ 4 * 20), "s", n
            else print "event", n % 4, t, "e", n
        }
    }' | make_trace crowded.slog2
}

names() {
    slog2print "$@" | sed -n 's/.*infobox.*name=\([^,]*\),.*/\1/p' | paste -sd ' '
}

numbers() {
    slog2print "$@" | sed -n 's/.*: n=\([0-9]*\)\].*/\1/p'
}

titles() {
    slog2print "$@" | sed -n 's/^\t //p' | paste -sd '|'
}

test_the_demo_trace_has_every_message_that_was_sent() {
    need_command jq
    assert_succeeds slog2print "$DEMO_TRACE"
    assert_equal "$(grep -c 'Primitive.*name=message,' stdout)" \
        "$(jq .messages "${DEMO_TRACE%.slog2}.json")"
}

test_drawables_at_the_start_and_end_are_listed_in_every_order() {
    small_trace
    assert_equal "$(names small.slog2)" "long first short back last"
    assert_equal "$(names -ds small.slog2)" "last back short first long"
    assert_equal "$(names -ie small.slog2)" "first short back last long"
    assert_equal "$(names -de small.slog2)" "long last back short first"
}

test_long_names_mean_the_same() {
    small_trace
    for pair in c:category d:directory y:ycoordmap s:state a:arrow is:incre_starttime \
        ds:decre_starttime ie:incre_endtime de:decre_endtime; do
        assert_same_file <(slog2print "-${pair#*:}" small.slog2) \
            <(slog2print "-${pair%:*}" small.slog2)
    done
}

test_the_last_table_or_list_wins() {
    small_trace
    assert_equal "$(titles --header small.slog2)" "SLOG-2 Header:"
    assert_equal "$(titles -c -d small.slog2)" "SLOG-2 Header:|SLOG-2 Tree Directory"
    assert_equal "$(names -s -y small.slog2)" ""
    assert_equal "$(names -y -s small.slog2)" "long short"
    assert_equal "$(names -s -a small.slog2)" "first back last"
}

test_a_window_takes_what_starts_or_ends_in_it() {
    small_trace
    assert_equal "$(names -ts 0.25 -tf 0.375 small.slog2)" "short"
    assert_equal "$(names -ie -ts 0.5 -tf 0.75 small.slog2)" "back"
}

test_no_order_or_split_loses_or_repeats_a_drawable() {
    for seed in 1 2 3; do
        crowded_trace "$seed"
        for order in -is -ds -ie -de; do
            assert_equal "$(numbers "$order" crowded.slog2 | sort -n)" "$(seq 500)"
            assert_lacks "$(slog2print "$order" crowded.slog2)" '*****'
            for window in 0:0.25 0.25:0.5 0.5:1; do
                numbers "$order" -ts "${window%:*}" -tf "${window#*:}" crowded.slog2
            done | sort -n >parts
            assert_same_file parts <(seq 500)
        done
    done
}

test_every_revision_lists_the_same_drawables() {
    for revision in 0 1 2 3 4 5 6; do
        { printf 'revision %s\nleaf 100\n' "$revision" && printf 'state 0 %s 9 s%s\n' 3 c 1 a 2 b; } |
            make_trace old.slog2
        assert_succeeds slog2print old.slog2
        assert_contains "$stdout" "version = SLOG 2.0.$revision"
        assert_equal "$(names old.slog2)" "sa sb sc"
    done
}

test_info_values_of_every_type() {
    make_trace info.slog2 <<'END'
category event all 000000 "s=%s h=%h d=%d l=%l x=%x X=%X e=%e E=%E"
event 0 1 all "a b" -2 -3 -4 ffffffff fedcba9876543210 0.1 1e-5
event 0 2 all cut 7
END
    assert_succeeds slog2print info.slog2
    assert_contains "$stdout" ": s=a b h=-2 d=-3 l=-4 x=ffffffff X=fedcba9876543210 e=0.1 E=1.0E-5]"
    assert_matches "$stdout" ": s=cut h=7 d=null .* E=null \*+ The info bytes do not match"
}

test_control_characters_never_get_out() {
    make_trace evil.slog2 <<'END'
category state "a\x1b[2J" 000000 "k\x07=%s"
state 0 1 2 "a\x1b[2J" "v\x0a\xc2\x9b"
map "t\x1b" "l\x0d"
line 0 0
END
    assert_contains "$(slog2print evil.slog2)" 'k\x07=v\x0a\xc2\x9b]'
    for flags in "" --explain "--format="{csv,json}" "{-s,-c,-y}; do
        # shellcheck disable=SC2086 # several flags
        slog2print $flags evil.slog2
    done >all
    slog2printrecur evil.slog2 >>all 2>&1
    slog2print $'no\esuch' 2>>all || slog2print $'-\e' 2>>all || true
    assert_equal "$(LC_ALL=C tr -d '\t\n -~' <all)" ""
}

test_explain_adds_only_comments_and_covers_each_field() {
    assert_succeeds slog2print --explain "$DEMO_TRACE"
    assert_same_file <(sed -e '/^#/d' -e 's/ *# .*//' stdout) <(slog2print "$DEMO_TRACE")
    sed -n '2,13s/.* # [A-Z].*\.$/explained/p' stdout >header
    assert_equal "$(wc -l <header)" 12
    for field in FBinfo isUsed width info_fmt vis search ratios count ID TimeBBox LineID bsize; do
        grep -q "^# $field  *[A-Z]" stdout || fail "$field is not explained"
    done
    grep -q '^# The file is a tree' stdout
}

test_a_wrong_value_is_explained() {
    assert_fails '-ts nan: give a fraction .* from 0 to 1' slog2print -ts nan f
    assert_equal "$status" 2
    assert_fails '-tf 2: give a fraction' slog2print -tf 2 f
    assert_fails '-ts 0.5 is after -tf 0.2' slog2print -ts .5 -tf .2 f
    assert_fails 'text, csv or json' slog2print --format xml f
    assert_fails 'goes with text' slog2print --explain --format csv f
    assert_fails 'depth of 0 or more' slog2printrecur -d -1 f
}

test_recur_shows_each_node_once_and_stops_at_the_depth() {
    crowded_trace 1
    slog2print -d crowded.slog2 | grep -o '^ID([0-9,]*)' >directory
    slog2printrecur crowded.slog2 >nodes
    assert_same_file <(sed -n 's/^{ \(ID([0-9,]*)\).*/\1/p' nodes) directory
    assert_equal "$(grep -c ': n=' nodes)" 500
    assert_same_file <(slog2printrecur -d 2 crowded.slog2 | grep -oP '^{ \KID\S+') \
        <(grep -v '^ID([01],' directory)
}

test_recur_by_time_accounts_for_every_drawable_at_any_depth() {
    crowded_trace 2
    for depth in 0 1 2 99; do
        assert_equal "$(slog2printrecur -t -d "$depth" crowded.slog2 |
            awk -F 'Nrobjs=' '/infobox/ { total += NF > 1 ? $2 : 1 } END { print total }')" 500
    done
}

run_tests "$@"
