#!/usr/bin/env bash
# Thousands of ranks: conversion, the longest wait for a key at 200x50, and the memory of each.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/keys.sh"

for job in 4096:$((BENCH_STEPS / 100 + 1)) 16384:$((BENCH_STEPS / 250 + 1)); do
    log=$(halo_log "${job%:*}" "${job#*:}")
    convert_and_browse "$log"
    slow=$(sed -nE 's/.*"slow_rank": ([0-9]+).*/\1/p' "${log%.clog2}.json")
    frame=$(tviewer --no-config "${log%.clog2}.ours.slog2" --frame --size 200x50)
    if ! grep -iqE "rank $slow\b" <<<"$frame"; then
        echo "The first frame does not name the slow rank, $slow" >&2
        exit 1
    fi
    echo "  The first frame names the slow rank, $slow"
done
