#!/usr/bin/env bash
# otfTOslog2 and tviewer on small archives that the OTF and OTF2 libraries write.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/archives.sh"

job() {
    cat <<'END'
0 0 enter main
1 0 enter MPI_Send()
1 0 send 0 1 5 100
2 0 leave MPI_Send()
3 0 enter MPI_Isend
3 0 isend 1 0 6 200
4 0 leave MPI_Isend
7 0 enter MPI_Barrier
8 0 collective 1
9 0 leave MPI_Barrier
10 0 counter
11 0 counter
12 0 leave main
1 3 enter mpi_recv_
3 3 receive 0 0 5 100
4 3 leave mpi_recv_
2 1 enter work
5 1 leave work
5 2 enter MPI_Wait
6 2 ireceive 1 1 6 200
7 2 leave MPI_Wait
8 2 enter MPI_Barrier
9 2 collective 1
10 2 leave MPI_Barrier
END
}

# rows FILE MAP: its lines, each as "ID PATH".
rows() {
    slog2print -y --format json "$1" |
        jq -r --arg map "$2" '.rows | map(select(.title == $map)) | group_by(.line)[] |
            "\(.[0].line) \(map(.value) | join("."))"'
}

color() {
    slog2print -c --format json "$1" |
        jq -r --arg name "$2" '.rows[] | select(.name == $name) | "\(.red) \(.green) \(.blue)"'
}

assert_is_the_job() {
    assert_equal "$(drawables "$1" | sort)" "$(sort <<'END'
main 0 0.012 0
MPI_Send 0.001 0.002 0
MPI_Recv 0.001 0.004 2
message 0.001 0.003 0>2 msg_tag=5, msg_size=100
work 0.002 0.005 1
MPI_Isend 0.003 0.004 4
message 0.003 0.006 4>5 msg_tag=6, msg_size=200
MPI_Wait 0.005 0.007 3
MPI_Barrier 0.007 0.009 4
MPI_Barrier 0.008 0.01 5
END
    )"
}

test_every_format_gives_the_same_trace() {
    for format in otf otf.z otf2; do
        job | archive "$format" "é $format"
        assert_succeeds otfTOslog2 "é $format.${format%.z}"
        assert_contains "$stdout" 'Skipped counter values: 2'
        local trace="é $format.slog2"
        assert_is_the_job "$trace"
        assert_equal "$(rows "$trace" 'Process-Thread View' | xargs)" '0 0.0 1 1.0 2 1.1 3 2.0 4 0.0 5 2.0'
        assert_equal "$(rows "$trace" 'Communicator-Thread View' | xargs)" \
            '0 0.0.0 1 0.1.0 2 0.1.1 3 0.2.0 4 1.1.0 5 1.0.0'
        assert_equal "$(color "$trace" MPI_Send), $(color "$trace" MPI_Barrier)" '0 0 255, 255 255 0'
        [[ $(color "$trace" main) != "$(color "$trace" work)" ]] || fail 'two functions look alike'
        assert_sound "$trace"
    done
}

test_self_and_intercommunicators() {
    archive otf2 run <<'END'
0 0 send 2 0 1 10
1 1 send 2 0 1 11
2 1 receive 2 0 1 11
3 0 receive 2 0 1 10
4 1 send 3 1 2 12
5 0 receive 3 0 2 12
6 2 send 1 2 3 13
END
    assert_succeeds otfTOslog2 run.otf2
    assert_contains "$stdout" 'Number of Unmatched Events = 0'
    assert_contains "$stdout" 'Skipped messages whose peer is not defined: 1'
    assert_equal "$(drawables run.slog2 | cut -d ' ' -f 2,3,6 | xargs)" \
        '0 0.003 msg_size=10 0.001 0.002 msg_size=11 0.004 0.005 msg_size=12'
}

test_a_collective_keeps_its_line_across_many_records() {
    {
        echo '0 0 enter MPI_Barrier'
        seq 1000 | sed 's/.*/& 0 enter poll\n& 0 leave poll/'
        printf '%s\n' '1001 0 collective 1' '1002 0 leave MPI_Barrier' '1003 0 collective 1'
    } | archive otf2 run
    assert_succeeds otfTOslog2 run.otf2
    assert_contains "$stdout" 'Skipped collectives without an MPI call of their own: 1'
    assert_equal "$(drawables run.slog2 | grep Barrier)" 'MPI_Barrier 0 1.002 4'
    assert_equal "$(total run.slog2 state)" 1001
}

test_calls_that_do_not_nest() {
    printf '%s\n' '0 0 leave a' '1 0 enter a' '2 0 enter b' '3 0 leave a' '4 0 leave c' '5 0 enter d' \
        '6 1 enter a' '7 1 leave a' | archive otf run
    assert_succeeds otfTOslog2 run.otf
    assert_contains "$stdout" 'Skipped ends without a start: 1'
    assert_equal "$(drawables run.slog2 | xargs)" \
        'a 0 0.002 0 b 0.001 0.003 0 d (unfinished) 0.004 0.006 0 a 0.005 0.006 1'
}

test_otf_with_crlf_and_blank_lines() {
    job | archive otf run
    sed -i 's/$/\r/' run.*
    sed -i 's/$/\n/' run.1a.events
    assert_succeeds otfTOslog2 run.otf
    assert_is_the_job run.slog2
}

test_compressed_streams_leave_nothing_behind() {
    job | archive otf.z run
    mkdir tmp
    assert_succeeds env TMPDIR=tmp otfTOslog2 run.otf
    assert_fails 'cannot unpack it in nowhere: .*set TMPDIR' env TMPDIR=nowhere otfTOslog2 run.otf
    overwrite run.1a.events.z 2 '\xff\xff'
    assert_fails 'run.1a.events.z: offset [0-9]+: the compressed data is damaged' \
        env TMPDIR=tmp otfTOslog2 run.otf
    assert_equal "$(ls -A tmp)" ''
    assert_is_the_job run.slog2
}

test_a_missing_file_is_named() {
    job | archive otf run
    job | archive otf2 run
    for file in run.1a.events run.0.def run/5.evt run.def; do
        mv "$file" away
        assert_fails "file $file is missing; gather" otfTOslog2 "$([[ $file == run.[01]* ]] && echo run.otf || echo run.otf2)"
        mv away "$file"
    done
    assert_equal "$(echo *.slog2)" '*.slog2'
}

test_a_damaged_otf_file() {
    job | archive otf run
    truncate -s -1 run.2.events
    assert_succeeds otfTOslog2 run.otf
    assert_contains "$stdout" 'Logs that were cut short: 1'
    sed -i 's/^S2L/S2?/' run.1.events
    local offset
    offset=$(grep -bo '?' run.1.events)
    assert_fails "run.1.events: offset ${offset%:*}: the record is damaged" otfTOslog2 run.otf
}

test_a_damaged_otf2_file() {
    job | archive otf2 run
    overwrite run/5.evt 0 '\x77\x77'
    assert_fails 'run/5.evt: is damaged' otfTOslog2 run.otf2
    truncate -s 40 run/1073741823.evt
    assert_fails 'run/1073741823.evt: offset 40: the file is cut short' otfTOslog2 run.otf2
    truncate -s 9 run.otf2
    # The library leaks what it had read of the anchor.
    assert_fails 'run.otf2: is damaged' env ASAN_OPTIONS=detect_leaks=0 otfTOslog2 run.otf2
}

test_an_otf2_group_that_claims_two_billion_members() {
    ((${#INSTRUMENTATION[@]} == 0)) || skip 'needs a build without sanitizers or coverage'
    job | archive otf2 run
    overwrite run.def 64 '\x04\xff\xff\xff\x7f'
    ulimit -Sv 1000000
    assert_fails 'run.def: is damaged: a count in it is far too large' otfTOslog2 run.otf2
}

test_a_directory_stands_for_its_anchor() {
    mkdir dir
    (cd dir && job | archive otf2 run)
    for path in dir dir/ dir/run dir/run/; do
        assert_succeeds otfTOslog2 "$path"
        assert_is_the_job dir/run.slog2
        rm dir/run.slog2
    done
    job | archive otf dir/other
    assert_fails 'dir: is a directory with 2 archives, such as other.otf and run.otf2' otfTOslog2 dir
    assert_fails 'dir: is a directory with 2 archives' tviewer dir
}

test_a_part_is_refused_with_the_name_of_its_anchor() {
    mkdir dir
    job | archive otf old.run
    (cd dir && job | archive otf2 run)
    assert_fails 'is a part of .*; name its anchor file, old.run.otf$' otfTOslog2 old.run.1a.events
    assert_fails 'is a part of .*; name its anchor file, dir/run.otf2$' otfTOslog2 dir/run/5.evt
    assert_fails 'is a part of .*; name its anchor file, dir/run.otf2$' tviewer dir/run.def
    echo prose >old.run.txt
    assert_fails 'is no trace or log' otfTOslog2 old.run.txt
}

test_wrong_names_spare_the_archive() {
    job | archive otf run
    job | archive otf2 run
    assert_fails 'is a part of the archive' otfTOslog2 run.otf -o run.1a.events
    assert_fails 'is a part of the archive' otfTOslog2 run.otf2 -o run/5.evt
    assert_fails 'is a log, which the output would replace' otfTOslog2 run.otf2 -o run.otf
    assert_fails 'converted alone' otfTOslog2 run.otf run.otf2
    cp run.otf2 anchor
    assert_fails 'rename it to NAME.otf2' otfTOslog2 anchor
}

test_the_viewer_follows_the_event_files() {
    for format in otf otf2; do
        mkdir "$format" new
        (cd "$format" && job | archive "$format" run)
        assert_succeeds tviewer "$format" --size 100x20
        assert_contains "$stdout" 'all 12'
        local kept
        kept=$(stat -c '%i %z' "$format/run.slog2")
        assert_succeeds tviewer "$format/run.$format"
        assert_equal "$(stat -c '%i %z' "$format/run.slog2")" "$kept"

        (cd new && job | sed 's/^12 0/345 0/' | archive "$format" run)
        local events=run.1.events
        [[ $format == otf ]] || events=run/1073741823.evt
        cp "new/$events" "$format/$events"
        assert_succeeds tviewer "$format" --size 100x20
        assert_contains "$stdout" 'all 345'
        rm -r new
    done
}

test_the_viewer_opens_the_shortest_anchor() {
    need_command make_archive
    printf '1:1\n' >run.otf
    printf 'DF1G0NM"solve"\n' >run.0.def
    printf '0\n*1\nE1\nf4240\n*1\nL\n' >run.1.events
    assert_succeeds tviewer run.otf
    assert_equal "$(drawables run.slog2)" 'solve 0 1 0'
}

test_the_tools_for_traces_link_no_otf() {
    for command in tviewer slog2print slog2filter; do
        assert_lacks "$(ldd "$BUILD/bin/$command")" trace-format
    done
}

run_tests "$@"
