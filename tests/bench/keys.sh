# shellcheck shell=bash
# What wide_bench.sh and uneven_bench.sh measure of each log. Source it after lib.sh.

# longest_key LABEL TRACE FIRST_KEYS KEYS
longest_key() {
    local figure
    figure=$(measure_keys 200 50 "$3" "$4" tviewer --no-config "$2")
    show "longest key: $1" "$figure"
}

# convert_and_browse LOG: leaves the trace beside the log.
convert_and_browse() {
    local trace=${1%.clog2}.ours.slog2 figure panel
    heading "$1"
    figure=$(BENCH_RUNS=1 afresh "$trace" clog2TOslog2 -o "$trace" "$1")
    show clog2TOslog2 "$figure"
    ready "$trace" >/dev/null
    figure=$(measure 1 tviewer --no-config "$trace" --frame --size 200x50)
    show "--frame, whole view" "$figure"
    longest_key "zoom, pan" "$trace" w 'wwwwwwwwwwwddaaDDAA^ssssddDDsssaaAAF$'
    longest_key rows "$trace" j jjkWWWWjjzzGgSSSSZZ
    longest_key selection "$trace" WWWWWWWWWWwwwwwwl $'lh..,\r..\r{}[]bb.bb'
    for panel in 1:Summary 3:Stats 5:Messages 6:Waits 7:Path 8:Clusters; do
        longest_key "${panel#*:}" "$trace" "${panel%:*}i" wjwkwdsjskaswjwkwdsjskas
    done
}
