#!/usr/bin/env bash
# mpicsync and etl2otf beside a plain copy of the files, and how they grow with ten times the events.
. "$(dirname "$0")/lib.sh"
command -v etl2otf >/dev/null || skip "needs MPI and OTF"

work=$INPUTS/etl-work

# times_on STEPS: a line with the figures of the copy, of mpicsync and of etl2otf.
times_on() {
    local job copy sync
    job=$(etl_job "$1")
    for _ in $(seq "$BENCH_RUNS"); do
        rm -rf "$work"
        copy=$(measure 1 cp -r --reflink=never "$job" "$work")
        sync "$work"/node*/job.etl
        sync=$(measure 1 mpicsync "$work/node*/job.etl")
        echo "$copy $sync $(measure 1 etl2otf -o "$work" "$work/node*/job.etl")"
    done | sort -k3,3n | sed -n "$(((BENCH_RUNS + 1) / 2))p"
    rm -rf "$work"
}

small=$(times_on $((BENCH_STEPS / 25)))
large=$(times_on $((BENCH_STEPS * 2 / 5)))
echo "4 nodes, $(du -sm --apparent-size "$INPUTS/etl-$((BENCH_STEPS * 2 / 5))" | cut -f1) MiB, in one process"
show "a plain copy" "$(cut -d' ' -f1,2 <<<"$large")"
for command in mpicsync:3,4 etl2otf:5,6; do
    figure=$(cut -d' ' -f"${command#*:}" <<<"$large")
    show "${command%:*}" "$figure" "$(awk '{ printf "%.1f times as long as the copy", $1 / $3 }' <<<"$figure $large")"
    show_growth "  against a tenth" "$figure" "$(cut -d' ' -f"${command#*:}" <<<"$small")"
done
