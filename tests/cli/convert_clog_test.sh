#!/usr/bin/env bash
# traceTOslog2 on simulated CLOG2 logs and a small CLOG 1 log: whole, cut and damaged.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/cli/clog1_logs.sh"

# Prints "NAME COUNT SECONDS" for each category.
totals() {
    slog2print --format json "$1" | jq -r '[.. | objects | select(has("start"))] | group_by(.name)[] |
        "\(.[0].name) \(length) \(map(.end - .start) | add)"'
}

# result_or_one_line LOG: leaves either a trace that can be read, or one line and no trace.
result_or_one_line() {
    rm -f out.slog2
    run traceTOslog2 -q -o out.slog2 "$1"
    if [[ $status == 0 ]]; then
        assert_equal "$(grep -v "warning: $1: the log has no end" stderr || true)" ''
        slog2print out.slog2 >listing
    else
        assert_equal "$status $(wc -l <stderr)" '1 1'
        assert_contains "$stderr" "$1: "
        [[ ! -e out.slog2 ]] || fail "an output was left after: $stderr"
    fi
}

test_the_simulators_true_totals_hold() {
    need_command jq
    make_halo_clog2 16 120 halo.clog2 >truth.json
    assert_succeeds clog2TOslog2 halo.clog2
    assert_contains "$stdout" 'Number of Unmatched Events = 0'
    assert_lacks "$stdout" 'Made up'
    totals halo.slog2 >ours
    assert_matches "$(<ours)" "^message $(jq .messages truth.json) "
    jq -r '.states | to_entries[] | "\(.key) \(.value.count) \(.value.inclusive_s)"' truth.json >truth
    agreeing=$(awk 'NR == FNR { count[$1] = $2; seconds[$1] = $3; next }
        count[$1] == $2 && (seconds[$1] - $3) ^ 2 < 1e-16' ours truth)
    assert_equal "$agreeing" "$(<truth)"
    assert_equal "$(wc -l <ours)" 7
}

test_skewed_clocks_lose_no_message_and_no_size() {
    need_command jq
    make_halo_clog2 8 50 halo.clog2 1 skew >truth.json
    assert_succeeds traceTOslog2 halo.clog2
    assert_contains "$stdout" 'Messages received before they were sent: '
    assert_equal "$(slog2print -a halo.slog2 | grep -c 'msg_size=512')" "$(jq .messages truth.json)"
}

test_a_cut_clog2_log_gives_what_it_has() {
    make_halo_clog2 4 100 halo.clog2 >truth.json
    head -c 100000 halo.clog2 >cut.clog2
    assert_succeeds traceTOslog2 cut.clog2
    assert_contains "$stdout" 'Logs that were cut short: 1'
    assert_contains "$stdout" 'Made up names for undefined categories: 6'
    assert_contains "$(slog2print -c cut.slog2)" '(unfinished)'
    for size in 1 5 11 500 1023 1024 1047 1100 2000 66559 66560 66561; do
        head -c "$size" halo.clog2 >cut.clog2
        result_or_one_line cut.clog2
    done
}

test_a_clog1_log_converts_under_any_name() {
    small_clog1 >'old run.txt'
    assert_succeeds clogTOslog2 'old run.txt'
    assert_succeeds slog2print 'old run.slog2'
    assert_contains "$stdout" 'index=81, name=SEND, topo=State, color=(0,0,255,'
    assert_matches "$stdout" 'name=SEND.* \(1.0, 0\) \(3.0, 0\)'
    assert_matches "$stdout" 'msg_tag=7, msg_size=512\] \(2.0, 0\) \(4.0, 1\)'
}

test_a_damaged_record_is_named_by_its_offset() {
    make_halo_clog2 2 5 halo.clog2 >truth.json
    overwrite halo.clog2 1044 '\x7f'
    assert_fails 'halo.clog2: offset 1024: ' traceTOslog2 halo.clog2
    small_clog1 >old.clog
    overwrite old.clog 232 '\x7f'
    assert_fails 'old.clog: offset 224: .*head -c 224' traceTOslog2 old.clog
    head -c 224 old.clog >mended.clog
    assert_succeeds traceTOslog2 mended.clog
    assert_contains "$stdout" 'Number of Drawables = 2'
}

test_random_damage_gives_a_result_or_one_line() {
    make_halo_clog2 3 4 halo.clog2 >truth.json
    small_clog1 >old.clog
    RANDOM=1
    for log in halo.clog2:9000 old.clog:328; do
        for _ in {1..40}; do
            cp "${log%:*}" damaged
            for _ in 1 2 3; do
                printf -v byte '\\x%02x' $((RANDOM % 256))
                overwrite damaged $((RANDOM % ${log#*:})) "$byte"
            done
            result_or_one_line damaged
        done
    done
}

test_logs_that_do_not_belong_together_are_refused() {
    make_halo_clog2 2 5 halo.clog2 >truth.json
    small_clog1 >old.clog
    assert_fails 'old.clog: .*one at a time' traceTOslog2 -o out.slog2 old.clog halo.clog2
    assert_fails 'old.clog: ' traceTOslog2 -o out.slog2 halo.clog2 old.clog
}

run_tests "$@"
