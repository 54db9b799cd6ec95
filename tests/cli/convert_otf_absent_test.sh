#!/usr/bin/env bash
# A build on a machine without the OTF and OTF2 libraries.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/making.sh"

build() {
    relink OTF_LIBS=-lno-such-library OTF2_LIBS=-lno-such-library "$@"
}

test_the_converter_is_built_and_says_what_it_lacks() {
    borrow_objects
    assert_succeeds build all TREE="$PWD/build/bin/otfTOslog2"
    assert_contains "$stdout" 'the OTF reader'
    assert_contains "$stdout" 'Skipped the OTF2 reader'
    printf '1:1\n' >run.otf
    printf '\3BOTF2\0' >run.otf2
    assert_fails 'run.otf: .*this build lacks the OTF library' build/bin/otfTOslog2 run.otf
    assert_fails 'run.otf2: .*this build lacks the OTF2 library' build/bin/otfTOslog2 run.otf2
}

run_tests "$@"
