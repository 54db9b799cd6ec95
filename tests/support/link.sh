# shellcheck shell=bash
# For the tests that watch the viewer through slow_link, whose lines are read from the file counts.

# shellcheck disable=SC2034 # a pan there and back, held for a second
HELD_KEY=dadadadadadadadadadadadadadada

# halo_trace RANKS STEPS: makes halo-RANKS.slog2.
halo_trace() {
    make_halo_clog2 "$1" "$2" "halo-$1.clog2" >/dev/null
    clog2TOslog2 -q "halo-$1.clog2"
}

# assert_counts STEPS CONDITION: an awk condition holds for those steps, such as 2 or 1-4. The start
# is step 0.
assert_counts() {
    awk -v first="${1%-*}" -v last="${1#*-}" "NR > first && NR <= last + 1 {
        bytes = \$1; frames = \$2; largest = \$3; late = \$4; held += $2 }
        END { exit held != last - first + 1 }" counts ||
        fail "not $2 in step $1 of (bytes, frames, largest, late, lag):" "$(<counts)"
}

# The link has room for 4 kB a key. What is late is the rest of one frame, and the last.
assert_no_backlog() {
    assert_counts "$1" '(largest > 8000 && late < 3 * largest)'
}
