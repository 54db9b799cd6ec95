#!/usr/bin/env bash
# slog2print and slog2printrecur against MPE's: its saved output in the corpus, and its jars.
. "$(dirname "$0")/../support/lib.sh"

mpe() {
    java -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -jar "$JUMPSHOT_LIB/$1.jar" "${@:2}"
}

# as_mpe_lists FLAGS... FILE: our text without the drawables that MPE's loses, renumbered.
# They start at the root's end or, in an order by end, end at the root's start.
as_mpe_lists() {
    local by_end=0
    [[ " $* " != *\ -[id]e\ * ]] || by_end=1
    slog2print "$@" | LC_ALL=C awk -v by_end=$by_end '
        !/TimeBBox/ { print; next }
        { split(substr($0, index($0, "TimeBBox(") + 9, 60), span, /[,)]/) }
        /^ID/ && !nodes++ { start = span[1]; end = span[2] }
        /^ID/ { print; next }
        (by_end ? span[2] != start : span[1] != end) { print ++number substr($0, index($0, ":")) }'
}

test_the_corpus_differs_only_by_the_drawables_that_mpe_loses() {
    need_corpus
    for expected in "$CORPUS"/slog2/*.print.xz; do
        trace=$(corpus_file "${expected%.print.xz}.slog2")
        assert_same_file <(as_mpe_lists "$trace") <(xz -dc "$expected")
    done
}

test_every_corpus_trace_lists_what_its_nodes_hold_in_each_order() {
    need_corpus
    for name in $(corpus_traces | grep -v header-only); do
        trace=$(corpus_file "$name")
        slog2printrecur "$trace" | grep -v Nrobjs= | grep -o 'infobox.*' | LC_ALL=C sort >held
        for order in -is -de; do
            assert_same_file <(slog2print "$order" "$trace" | grep -o 'infobox.*' | LC_ALL=C sort) held
        done
    done
}

test_an_unfinished_conversion_is_named() {
    need_corpus
    assert_fails 'never finished' slog2print "$(corpus_file slog2/tau-header-only.slog2)"
}

# Equal times at every depth. Nothing is of zero length on a node's edge, where MPE's loses more.
tied_trace() {
    awk 'BEGIN {
        srand(7)
        print "leaf 400\nfanout 3\ncategory state bare 000000 n=%d\nstate 0 0 1 bare"
        for (n = 1; n <= 600; n++) {
            t = int(rand() * 40)
            end = t + 1 + int(rand() ^ 4 * 20)
            if (n % 3) print "state", n, t, end, "s" n % 20
            else print "arrow", n % 2, n, t, end, "a" n % 4
        }
        print "event 0 0 first\nevent 0 99 last"
    }' | make_trace tied.slog2
}

test_each_flag_gives_the_text_of_the_jar() {
    need_jumpshot
    tied_trace
    for flags in -is -ds -ie -de -c -d -y -s "-a -de" "-"{is,ds,ie,de}" -ts 0.1 -tf 0.3"; do
        read -ra words <<<"$flags tied.slog2"
        assert_same_file <(as_mpe_lists "${words[@]}") <(mpe slog2printserial "${words[@]}")
    done
    assert_same_file <(as_mpe_lists "$DEMO_TRACE") <(mpe slog2printserial "$DEMO_TRACE")
}

test_each_flag_of_recur_gives_the_text_of_the_jar() {
    need_jumpshot
    tied_trace
    for flags in -n -t "-"{n,t}" -d "{0,2,99}" -ts 0.1 -tf 0.3"; do
        read -ra words <<<"$flags tied.slog2"
        assert_same_file <(slog2printrecur "${words[@]}" 2>&1) \
            <(mpe slog2printrecur "${words[@]}" 2>&1)
    done
}

run_tests "$@"
