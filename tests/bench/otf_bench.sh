#!/usr/bin/env bash
# From an OTF archive to the time in each function, beside otfprofile.
. "$(dirname "$0")/lib.sh"
command -v etl2otf >/dev/null || skip "needs MPI and OTF"
command -v otfprofile >/dev/null || skip "needs otfprofile (Debian: otf-trace)"

job=$(etl_job $((BENCH_STEPS * 2 / 5)))
work=$INPUTS/otf-work
trap 'rm -rf "$work"' EXIT
rm -rf "$work"
mkdir "$work"
cp -r "$job" "$work/job"
mpicsync "$work/job/node*/job.etl" >/dev/null
etl2otf -o "$work" "$work/job/node*/job.etl" >/dev/null
rm -r "$work/job"
archive=$work/job.etl_otf.otf
trace=$work/job.slog2
sync "$work"/*

echo "An archive of 8 ranks, $(du -s --apparent-size --block-size=MB "$work" | cut -dM -f1) MB"
peer=$(measure "$BENCH_RUNS" otfprofile -i "$archive" -o "$work/profile" --notex --csv)
convert=$(afresh "$trace" otfTOslog2 -o "$trace" "$archive")
report=$(measure "$BENCH_RUNS" tviewer --no-config "$trace" --report stats)
show otfprofile "$peer"
show_beside otfTOslog2 "$convert" "$peer"
show_beside "--report stats, converted" "$report" "$peer"
show_beside "both, one after the other" \
    "$(awk '{ print $1 + $3, ($2 > $4 ? $2 : $4) }' <<<"$convert $report")" "$peer"
