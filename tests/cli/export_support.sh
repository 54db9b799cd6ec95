# shellcheck shell=bash
# What the tests of reports and exports share.

# shellcheck disable=SC2034 # the tests read it
REPORTS=(summary stats histogram messages waits path clusters matches)

# report_on TRACE REPORT OPTION...: with the terms that the matches need.
report_on() {
    local terms=()
    [[ $2 != matches ]] || terms=(--find 'dur>=0')
    tviewer "$1" --report "$2" "${terms[@]}" "${@:3}"
}

# Two ranks, each with an MPI call and a message inside a state of each odd name.
make_odd_names() {
    local name second=0
    for name in '=1+1' 'a,\x22b\x22' '<script>' ']]>' 'back\x5cN\x5c' 'bad\xff\xc3' \
        '\x1b[31mred\x07' 'it\x27s\x20\x24(touch\x20x)' '&amp;\xef\xbf\xbf' 'two\x0alines'; do
        second=$((second + 1))
        echo "state 0 $second.0 $second.9 $name"
        echo "state 1 $second.0 $second.9 $name"
        echo "state 0 $second.7 $second.8 MPI_Send"
        echo "state 1 $second.6 $second.85 MPI_Recv"
        echo "arrow 0 1 $second.7 $second.85 message"
    done | make_trace "$1"
}

# assert_harmless FILE: it is UTF-8, with no control character but the line feed.
assert_harmless() {
    iconv -f UTF-8 -t UTF-8 "$1" >/dev/null || fail "$1 is not UTF-8"
    [[ $(LC_ALL=C tr -dc '\000-\011\013-\037\177' <"$1" | wc -c) == 0 ]] ||
        fail "$1 holds a control character"
}

# The corpus's SLOG2 files, unpacked, and each content once.
distinct_traces() {
    local name
    for name in $(corpus_traces | grep -v header-only); do corpus_file "$name"; done |
        xargs -d '\n' cksum | sort -u -k1,2 | cut -d ' ' -f 3-
}

# read_one_byte COMMAND...: closes its pipe early, with SIGPIPE ignored as some launchers leave it.
read_one_byte() (
    trap '' PIPE
    "$@" | head -c 1
)
