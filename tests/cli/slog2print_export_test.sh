#!/usr/bin/env bash
# slog2print --format csv and json. The expected text here is a promise to users' scripts.
. "$(dirname "$0")/../support/lib.sh"

sample() {
    make_trace sample.slog2 <<'END'
category arrow message ff8000 "tag=%d, file=%s, at=%X"
arrow 3 4 0.30000000000000004 0.00005 message 7 a.c ff
composite pair
state 3 1 2 =1+1
event 4 1.5 "x\xff"
end
map Nodes node core
line 3 0 1
line 4 0 2
connect
END
}

test_drawables_as_csv() {
    sample
    assert_succeeds slog2print --format csv sample.slog2
    assert_same_file stdout <(
        cat <<'END'
number,member,kind,category,start,end,from_line,from_time,to_line,to_time,name,info,values
1,0,arrow,0,0.00005,0.30000000000000004,3,0.30000000000000004,4,0.00005,message,"tag=7, file=a.c, at=ff","[7,""a.c"",""0xff""]"
2,0,composite,3,1.0,2.0,,,,,pair,,[]
2,1,state,6,1.0,2.0,3,1.0,3,2.0,'=1+1,,[]
2,2,event,9,1.5,1.5,4,1.5,4,1.5,x\xff,,[]
END
    )
}

test_drawables_as_json() {
    need_command jq
    sample
    assert_succeeds slog2print --format json sample.slog2
    assert_equal "$(jq -c '[.schema, .table, .rows[0].values, .rows[1].from_line]' stdout)" \
        '[1,"drawables",[7,"a.c","0xff"],null]'
    assert_equal "$(jq -c '[.rows[].name]' stdout)" '["message","pair","=1+1","x�"]'
}

test_tables_as_csv() {
    sample
    assert_matches "$(slog2print --format csv --header sample.slog2)" \
        '^2.0.6,0.00005,2.0,2,65536,0,'
    assert_matches "$(slog2print --format csv -c sample.slog2)" \
        '^0,message,arrow,255,128,0,255,true,[0-9.,]*,1,"tag=%d, file=%s, at=%X",\[\]$'
    assert_matches "$(slog2print --format csv -d sample.slog2)" '^0,0,0.00005,2.0,108,[0-9]+$'
    assert_matches "$(slog2print --format csv -y sample.slog2)" '^1,Nodes,4,2,core,2,\[1\]$'
}

test_totals_that_an_old_file_lacks_are_null() {
    printf 'revision 5\nstate 0 1 2 work\n' | make_trace old.slog2
    assert_matches "$(slog2print --format json -c old.slog2)" \
        '"work".*"inclusive_ratio":null,"exclusive_ratio":null,"count":null'
}

test_rows_obey_the_flags_as_the_text_does() {
    local flags=(-s -de -ts 0.2 -tf 0.4 "$DEMO_TRACE")
    slog2print "${flags[@]}" | sed -n 's/^\([0-9]*\): Prim.* index=\([0-9]*\),.*/\1,\2/p' >text
    [[ -s text ]]
    assert_same_file <(slog2print --format csv "${flags[@]}" | sed 1d | cut -d , -f 1,4) text
}

test_json_and_the_man_page_have_the_columns_of_csv() {
    need_command jq
    for table in -is --header -c -d -y; do
        columns=$(slog2print --format csv "$table" "$DEMO_TRACE" | sed -n 1p)
        assert_equal "$(slog2print --format json "$table" "$DEMO_TRACE" |
            jq -r '.rows[0] | keys_unsorted | join(",")')" "$columns"
        for column in ${columns//,/ }; do
            grep -Eq "^\.It.* Sy $column( |$)" "$ROOT/man/slog2print.1" ||
                fail "the man page lacks $column"
        done
    done
}

run_tests "$@"
