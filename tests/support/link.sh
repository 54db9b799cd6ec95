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
        bytes = \$1; frames = \$2; largest = \$3; queue = \$4; held += $2 }
        END { exit held != last - first + 1 }" counts ||
        fail "not $2 in step $1 of (bytes, frames, largest, queue, lag):" "$(<counts)"
}

# A starved viewer may answer a key in two frames, and the second has its own moves and colours to
# pay for.
assert_small_moves_in() {
    assert_counts "$1" '(bytes > 0 && largest < 300 && bytes < 300 + 80 * (frames - 1))'
}

# assert_no_backlog ZOOM_STEP HELD_STEP: the zoom shows that a picture is twice what the link carries
# between two keys. The queue may hold a round trip of 25 kB and two frames; a frame for each key
# would leave over 200 kB. A slow machine sends rougher and fewer frames, which only shortens it.
assert_no_backlog() {
    assert_counts "$1" '(bytes > 8000)'
    assert_counts "$2" '(bytes > 1000 && queue < 25000 + 2 * 16000)'
}
