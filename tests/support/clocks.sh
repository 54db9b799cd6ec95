# shellcheck shell=bash
# Checks corrected ETL files against a simulated job's truth.json. Source it after lib.sh.

# stamps JOB NODE: the times of that node's records, by its file as it now is.
stamps() {
    local epoch
    epoch=$(sed -n 's/.*"epoch_filetime": *\([0-9]*\).*/\1/p' "$1/truth.json") # too long for jq
    etl_stamps "$1"/node"$2"/*.etl "$epoch"
}

# true_clocks JOB: "NODE OFFSET_SECONDS DRIFT_PPM" for each.
true_clocks() {
    jq -r '.nodes[] | "\(.node) \(.offset_s) \(.drift_ppm)"' "$1/truth.json"
}

# assert_truth_within_errors BEFORE_JOB REPORT
assert_truth_within_errors() {
    local node truth start wrong
    while read -r node truth; do
        start=$(stamps "$1" "$node" | awk 'NR == 1 { print $1 }')
        wrong=$(echo "$truth" |
            awk -v node="$node" -v start="$start" '
                NR == 1 { rate = 1 / (1 + $2 / 1e6); offset = (start - $1) * rate - start; next }
                $1 == node && $2 ~ /\./ { found = 1
                    if ($3 == "unbounded") next
                    if (($2 - offset) ^ 2 > ($3 + 1e-9) ^ 2 || ($4 - rate) ^ 2 > ($5 + 1e-12) ^ 2)
                        printf "%s, but truly %.9f and %.12f", $0, offset, rate }
                END { if (!found) print "no line for node", node }' - "$2")
        assert_equal "$wrong" ''
    done < <(true_clocks "$1")
    [[ -n ${start:-} ]] || fail "$1 has no nodes"
}

# worst_stamp BEFORE_JOB AFTER_JOB: how many whole microseconds any stamp is from its true time.
worst_stamp() {
    local node offset drift
    true_clocks "$1" | while read -r node offset drift; do
        paste <(stamps "$1" "$node" | cut -d' ' -f1) <(stamps "$2" "$node" | cut -d' ' -f1) |
            awk -v offset="$offset" -v drift="$drift" '{ print $2 - ($1 - offset) / (1 + drift / 1e6) }'
    done | awk '{ off = $1 < 0 ? -$1 : $1; worst = off > worst ? off : worst } END { printf "%d\n", worst * 1e6 + 1 }'
}

# backward_packets JOB
backward_packets() {
    local node
    true_clocks "$1" | while read -r node _; do stamps "$1" "$node"; done | awk '
        $2 == "send" { sent[$3, $4, $5] = $1 }
        $2 == "receive" { received[$3, $4, $5] = $1 }
        END { for (packet in received) count += packet in sent && received[packet] < sent[packet]; print count + 0 }'
}

assert_same_job() {
    diff -r "$1" "$2" >/dev/null || fail "$2 has changed:" "$(diff -rq "$1" "$2")"
}
