#!/usr/bin/env bash
# The commands that the docs show run, and the figures that the guide quotes are true.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/recording.sh"

PAGES=("$ROOT"/README.md "$ROOT"/docs/*.md)

# blocks LANGUAGE PAGE
blocks() {
    awk -v start="\`\`\`$1" '$0 == "```" { inside = 0 } inside; $0 == start { inside = 1 }' "$ROOT/$2"
}

# What a page's commands become here. Make's targets have tests of their own.
mpiexec() {
    [[ $1 == -n && $3 == mpilog ]] || fail "no way to test: mpiexec $*"
    record "$2" "${@:4}"
}

make() {
    :
}

cc() {
    command "${CC:-cc}" "${INSTRUMENTATION[@]}" "$@"
}

# follow PAGE: runs its commands in order, and leaves what they print in $stdout.
follow() {
    blocks sh "$1" >page.sh
    [[ -s page.sh ]] || fail "$1 shows no commands"
    # shellcheck source=/dev/null
    . ./page.sh >stdout
    stdout=$(<stdout)
}

build_app() {
    need_recorder
    mpi_program "$ROOT/tests/examples/halo.c"
    mv halo app
}

test_the_readme() {
    build_app
    follow README.md
    assert_matches "$stdout" '^ app.clog2 +4 ranks'
}

test_coming_from_mpe() {
    build_app
    follow docs/from-mpe.md
    assert_contains "$(<records.txt)" 'type=msg'
    assert_contains "$stdout" 'TreeLeafByteSize = 131072'
    assert_contains "$(slog2print run.slog2)" msg_tag
    assert_lacks "$(slog2print no-arrows.slog2 | grep infobox)" msg_tag
    assert_contains "$stdout" 'late sender'
}

test_coming_from_msmpi() {
    need_mpi mpicsync etl2otf
    make_etl_job job
    for node in job/node*; do
        mkdir "${node#job/}"
        mv "$node/job.etl" "${node#job/}/trace.etl"
    done
    follow docs/from-msmpi.md
    assert_equal "$(grep -c '^ [a-z_.2]* *6 ranks' stdout)" 2
    assert_lacks "$stdout" 'received before they were sent'
}

test_writing_your_own_traces() {
    need_command pkg-config
    blocks c docs/own-traces.md >mine.c
    export PKG_CONFIG_PATH=$BUILD/lib/pkgconfig
    follow docs/own-traces.md
    assert_matches "$stdout" '^ tasks.log +2 '
    assert_contains "$(slog2print -c mine.slog2)" 'count=100 '
}

test_every_make_target_that_is_shown_exists() {
    local target known count=0
    known=$(cat "$ROOT"/Makefile "$ROOT"/mk/*.mk | sed -n 's/^\([a-z-]*\):.*## .*/\1/p')
    while read -r _ target; do
        grep -qx -- "$target" <<<"$known" || fail "there is no make $target"
        count=$((count + 1))
    done < <(grep -ohP '(^|\x60|=[A-Z]+ )\Kmake [a-z][a-z-]*+(?!/)' "${PAGES[@]}")
    ((count > 10))
}

test_every_link_leads_somewhere() {
    local page link
    for page in "${PAGES[@]}"; do
        while read -r link; do
            [[ -e ${page%/*}/$link ]] || fail "$page links to $link"
        done < <(grep -oP '\]\(\K[^)#]+' "$page")
    done
}

test_the_guide() {
    mkdir -p tests/data
    cp "$DEMO_TRACE" tests/data/
    follow docs/guide.md
    assert_contains "$stdout" 'Parallel efficiency 37% = load balance 38% × communication 98%'
    assert_matches "$stdout" '8 0\.01[45][0-9]+'
    [[ -s halo.svg && -s halo.json ]] || fail "the exports are missing"
}

test_the_neighbour_is_waited_on_most_but_is_not_the_cause() {
    assert_succeeds tviewer "$DEMO_TRACE" --report waits --format json
    assert_equal "$(jq -c '.tables.causes | [max_by(.waited_on_s).rank, .[0].rank]' <<<"$stdout")" '[7,8]'
    assert_matches "$stdout" '61% of all rank time is waiting .* Rank 8 causes 96%'
}

run_tests "$@"
