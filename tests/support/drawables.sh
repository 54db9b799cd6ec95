# shellcheck shell=bash
# Looking into the SLOG2 files that a test has written. Source it after lib.sh.

# drawables FILE: "NAME START END FROM_LINE[>TO_LINE] [INFO]" for each, in order of start.
drawables() {
    slog2print --format json "$1" | jq -r '.rows[] | select(.from_line != null) |
        "\(.name) \(.start) \(.end) \(.from_line)" +
        (if .to_line != null and .to_line != .from_line then ">\(.to_line)" else "" end) +
        (if (.info // "") != "" then " \(.info)" else "" end)'
}

# self_time FILE NAME: that category's exclusive seconds by the file's legend, to five digits.
self_time() {
    local length
    length=$(slog2print -d --format json "$1" | jq '.rows[0] | .end - .start')
    slog2print -c --format json "$1" | jq --arg name "$2" '.rows[] | select(.name == $name) | .exclusive_ratio' |
        awk -v length_="$length" '{ printf "%.5g\n", $1 * length_ }'
}

# polls RANK FIRST_MICROSECOND COUNT: input for make_clog2; each takes 1 us, and 1 us lies between.
polls() {
    awk -v rank="$1" -v first="$2" -v count="$3" 'BEGIN { for (i = 0; i < count; i++)
        printf "%.9f %d enter MPI_Test\n%.9f %d leave MPI_Test\n",
            (first + 2 * i) / 1e6, rank, (first + 2 * i + 1) / 1e6, rank }'
}
