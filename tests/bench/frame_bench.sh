#!/usr/bin/env bash
# One frame of tviewer beside Jumpshot's first draw, on traces of 1, 10 and 100 times the length.
. "$(dirname "$0")/lib.sh"
need_reference

STEPS=($((BENCH_STEPS / 10)) "$BENCH_STEPS" $((BENCH_STEPS * 10)))
STEP_US=300 # about
CHART=$INPUTS/frame-time.svg

# Whole, the same share of each trace, and the same stretches of time, which fit the shortest.
VIEWS=(whole tenth $((STEPS[0] * 100)) $((STEPS[0] * 10)) 500)

name_of() {
    case $1 in
    whole) echo "whole view" ;;
    tenth) echo "a tenth of the run" ;;
    *) awk '{ print $1 / 1000, "ms" }' <<<"$1" ;;
    esac
}

# frame RUNS SIZE VIEW: a figure, for a view about the middle of the trace with that index.
frame() {
    local length=$((STEPS[$2] * STEP_US)) width=$3 range=()
    [[ $width != tenth ]] || width=$((length / 10))
    [[ $width == whole ]] || range=(--time "$(((length - width) / 2))us..$(((length + width) / 2))us")
    measure "$1" tviewer --no-config "${traces[$2]}" "${range[@]}" --frame --size 120x40
}

# plot NAME SIZE FIGURE
plot() {
    points+="$1,$(stat -Lc %s "${traces[$2]}"),${3% *}"$'\n'
}

measure_size() {
    local view figure peer=
    heading "${traces[$1]}"
    if have_jumpshot; then
        peer=$(once jumpshot_first_draw "${traces[$1]}")
        show "Jumpshot, first draw" "$peer"
        plot Jumpshot "$1" "$peer"
    fi
    for view in "${!VIEWS[@]}"; do
        figure=$(frame "$BENCH_QUICK_RUNS" "$1" "${VIEWS[view]}")
        show_beside "$(name_of "${VIEWS[view]}")" "$figure" "$peer"
        plot "$(name_of "${VIEWS[view]}")" "$1" "$figure"
        smallest[view]=${smallest[view]:-$figure}
        largest[view]=$figure
    done
}

cached_bytes() {
    fincore --bytes --noheadings --output RES "$1"
}

# What the kernel fetched, its reading ahead included.
measure_cold() {
    local view figure
    command -v fincore >/dev/null || skip "a cold cache needs fincore"
    echo "The largest, with a cold cache"
    for view in "${VIEWS[@]}"; do
        dd if="${traces[2]}" iflag=nocache count=0 status=none
        (($(cached_bytes "${traces[2]}") == 0)) || skip "the file's pages stay in the cache"
        figure=$(frame 1 2 "$view")
        show "$(name_of "$view")" "$figure" "$(awk '{ printf "read %.1f MB, %.2f%% of the file",
            $1 / 1e6, 100 * $1 / $2 }' <<<"$(cached_bytes "${traces[2]}") $(stat -Lc %s "${traces[2]}")")"
    done
}

# From the start to the end a screen at a time, with a dive to single calls from each.
measure_roaming() {
    local keys='wwww^' figure
    for _ in {1..16}; do keys+=wwwwwwdwwwwwwDDssssssassssssD; done
    figure=$(measure_keys 200 50 l "$keys" tviewer --no-config "${traces[2]}")
    echo "Zooming and panning all over the largest, ${#keys} keys at 200x50"
    show "the longest key, the peak" "$figure"
}

have_jumpshot || echo "SKIP: Jumpshot needs ../shared/tools/jumpshot-check, Xvfb and xdotool"
traces=() smallest=() largest=() points=
for size in "${!STEPS[@]}"; do
    traces[size]=$(halo_trace 64 "${STEPS[size]}")
    measure_size "$size"
done

echo "The largest against the smallest"
for view in "${!VIEWS[@]}"; do
    show_growth "$(name_of "${VIEWS[view]}")" "${largest[view]}" "${smallest[view]}"
done

echo "Frame time against file size, also in $CHART"
printf %s "$points" | awk -v svg="$CHART" -f "$ROOT/tests/bench/frame_chart.awk"
measure_roaming
measure_cold
