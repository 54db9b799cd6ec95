#!/usr/bin/env bash
# The largest real OTF archive, which takes the independent checker a while.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/archives.sh"

test_compressed_streams_of_sixteen_ranks() {
    assert_corpus_converts otf '^wrf/'
    assert_contains "$stdout" 'Number of Unmatched Events = 0'
    assert_contains "$stdout" 'Skipped counter values: 572539'
    assert_lacks "$stdout" 'Skipped collectives'
}

run_tests "$@"
