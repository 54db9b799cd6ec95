#!/usr/bin/env bash
# Uneven traces: conversion, the longest wait for a key at 200x50, and the memory of each.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/keys.sh"

# uneven_log SHAPE COUNT: prints the path of that simulated log.
uneven_log() {
    local log=$INPUTS/$1-$2.clog2
    mkdir -p "$INPUTS"
    [[ -f $log ]] || make_uneven_clog2 "$1" "$2" "$log"
    ready "$log"
}

for shape in burst:300 flight:100 deep:200 lopsided:300; do
    log=$(uneven_log "${shape%:*}" $((${shape#*:} * BENCH_STEPS)))
    convert_and_browse "$log"
done
