# shellcheck shell=bash
# OTF and OTF2 archives for the tests. Source it after lib.sh.
. "$ROOT/tests/support/drawables.sh"

# archive FORMAT NAME <SCRIPT, as described in archives/script.h
archive() {
    need_command make_archive
    make_archive "$@"
}

# total FILE state|arrow
total() {
    slog2print -c --format json "$1" | jq --arg kind "$2" '[.rows[] | select(.kind == $kind) | .count] | add // 0'
}

# assert_corpus_converts otf|otf2 REGEX: the archives whose row in expected.tsv matches.
assert_corpus_converts() {
    need_corpus
    need_command make_archive # as a sign that both libraries were found
    local name enters sends receives count=0
    while IFS=$'\t' read -r name _ _ enters _ sends receives _; do
        echo "$name"
        assert_succeeds otfTOslog2 "$CORPUS/$1/$name" -o out.slog2
        assert_equal "$(total out.slog2 state)" "$enters"
        assert_equal "$(total out.slog2 arrow)" "$((sends < receives ? sends : receives))"
        assert_sound out.slog2
        count=$((count + 1))
    done < <(awk -F '\t' -v wanted="$2" 'NR > 1 && $4 != "-" && $0 ~ wanted' "$CORPUS/$1/expected.tsv")
    ((count > 0)) || fail "no archive matches $2"
}
