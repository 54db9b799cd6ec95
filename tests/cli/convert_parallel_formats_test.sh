#!/usr/bin/env bash
# Under mpiexec, every kind of input gives the trace and the summary that one process does.
. "$(dirname "$0")/parallel_support.sh"

# as_records: from random_run to make_log. No state is defined, so indices and colours go by first
# use, and each rank moves on to a new communicator now and then.
as_records() {
    awk '{ comm = int(NR / 700) }
        !known[comm, $2]++ { print $1, 0, $2, "comm 100", comm, $2, 2 - $2, 11 + comm }
        $3 == "send" || $3 == "receive" { print $1, 0, $2, ($3 == "send" ? "send" : "recv"), $4, $5, $6; next }
        !($4 in id) { id[$4] = 2000 - 2 * ++names }
        { print $1, ($4 ~ /^phase/ ? 0 : comm), $2, "bare", id[$4] + ($3 == "leave") }'
}

as_archive_script() {
    awk '{ print NR, $2, $3, ($3 ~ /^(enter|leave)/ ? $4 : 0 " " $4 " " $5 " " $6) }'
}

test_categories_and_lines_that_first_come_in_later_slabs() {
    need_twin
    random_run 5 4000 | as_records | make_log run.clog2
    assert_same_with '3 8' run.clog2
    assert_contains "$stdout" 'Made up names'
}

test_a_log_for_each_rank() {
    need_twin
    local rank
    for rank in 0 1 2; do
        { echo "0 0 $rank shift 0.000$rank" && random_run 6 4000 | as_records | awk -v r="$rank" '$3 == r'; } |
            make_log "rank$rank.clog2" local
    done
    assert_same_with '2 8' rank?.clog2
    assert_built_in_slabs
}

test_the_parts_of_a_dead_job_are_announced_once() {
    need_twin
    random_run 7 4000 | make_clog2 run.clog2 4
    assert_same_with 3 --fold-polls run.clog2
    assert_built_in_slabs
    assert_contains "$stderr" 'no parts of 1 of the 4 ranks'
}

test_archives() {
    need_twin
    need_command make_archive
    local kind
    for kind in otf otf2; do
        mkdir "$kind"
        random_run 8 4000 | as_archive_script | (cd "$kind" && make_archive "$kind" run)
        assert_same_with '2 3' "$kind/run.$kind"
        assert_built_in_slabs
    done
}

test_a_log_with_fewer_events_than_processes() {
    need_twin
    printf '%s\n' '1 0 enter work' '2 0 leave work' | make_clog2 run.clog2
    assert_same_with 3 run.clog2
}

test_a_text_log_is_converted_by_the_first_process() {
    need_twin
    cat >run.txt <<'END'
Category[ index=1 name=work topo=State color=(255,0,0,255,true) width=1 ]
Primitive[ TimeBBox(1.0,2.0) Category=1 (1.0, 0) (2.0, 0) ]
END
    assert_same_with 2 run.txt
    assert_same_file many.slog2 one.slog2
}

run_tests "$@"
