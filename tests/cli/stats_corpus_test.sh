#!/usr/bin/env bash
# Statistics, histograms and the summary of other people's traces.
. "$(dirname "$0")/../support/lib.sh"

# self_time TRACE TABLE COLUMNS_AFTER_IT: the sum, from the right since a name can hold commas.
self_time() {
    tviewer "$1" --report stats --table "$2" --format csv |
        awk -F, -v after="$3" 'NR > 1 { sum += $(NF - after) } END { printf "%.7g\n", sum }'
}

test_every_file_has_answers_and_self_times_that_agree() {
    need_corpus
    for name in $(corpus_traces); do
        [[ $name != *header-only* ]] || continue
        trace=$(corpus_file "$name")
        stops=$(tviewer "$trace" --report summary --table stops --format csv)
        assert_matches "$stops" ',(returned|silent),$'
        percentiles=$(tviewer "$trace" --report histogram --table percentiles --format csv)
        assert_matches "$percentiles" ',99,'
        total=$(self_time "$trace" categories 5)
        for table in 'ranks 0' 'tree 1' 'mix 1'; do
            assert_equal "$name $(self_time "$trace" "${table% *}" "${table#* }")" "$name $total"
        done
    done
}

run_tests "$@"
