# shellcheck shell=bash
# Reads figures out of the viewer's reports. Source it after lib.sh.

# analyse REPORT FILE [OPTION...]: leaves the report in report.json.
analyse() {
    need_command jq
    tviewer "$2" --report "$1" --format json "${@:3}" >report.json
}

# figures TABLE KEY...: a line for each row, with numbers rounded to 9 decimals and - for none.
figures() {
    jq -r --arg table "$1" '.tables[$table][] | [.[$ARGS.positional[]]
        | if type == "number" then (. * 1e9 | round / 1e9 + 0) else . // "-" end] | join(" ")' \
        report.json --args "${@:2}"
}

headline() {
    jq -r .headline report.json
}

caveats() {
    jq -r '.caveats[]' report.json
}

# polling_traces: plain.slog2 and folded.slog2 of one run of 1 s. Within "solve", rank 0 polls 100
# times from 0.5 s on, for 2 µs in every 5. Rank 1 polls as often, but too slowly to be polling.
polling_traces() {
    awk 'BEGIN {
        print "state 0 0 1 solve\nstate 1 0 1 solve"
        for (i = 0; i < 100; i++) printf "state 1 %.6f %.6f MPI_Iprobe\n", i / 1e3, i / 1e3 + 2e-6
    }' >both.txt
    awk 'BEGIN {
        for (i = 0; i < 100; i++)
            printf "state 0 %.6f %.6f MPI_Test\n", 0.5 + i * 5e-6, 0.5 + i * 5e-6 + 2e-6
    }' | cat both.txt - | make_trace plain.slog2
    cat both.txt - <<'TRACE' | make_trace folded.slog2
category state "MPI_Test (polling)" ff0000 "calls=%l, inside=%E"
state 0 0.5 0.500497 "MPI_Test (polling)" 100 0.0002
TRACE
}
