# shellcheck shell=bash
# Reading a recorded log as calls and arrows, for the record_*_test.sh files.
. "$(dirname "${BASH_SOURCE[0]}")/../support/lib.sh"
. "$ROOT/tests/support/recording.sh"

# tell_story LOG: pairs the records by CLOG2's rule, and prints in the log's order
#
#     call WORLD_RANK THREAD NAME
#     arrow FROM TO TAG SIZE_SENT SIZE_RECEIVED SENDING_CALL RECEIVING_CALL
#     fault TEXT
tell_story() {
    # shellcheck disable=SC2016 # this is awk
    clog2_print "$1" | LC_ALL=C awk '
        function value(field) { sub(/^[^=]*=/, "", field); return field }
        !/^ts=/ { next }
        $5 == "type=comm" { world[value($7), value($8)] = value($9); next }
        $5 == "type=sdef" {
            name = $0
            gsub(/.* name=(MPI_)?| fmt=.*/, "", name)
            starts[value($7)] = name
        }
        { rank = world[value($2), value($3)]; thread = rank " " value($4) }
        $5 == "type=bare" || $5 == "type=cago" {
            event = value($6)
            if (event == 560 || event == 561) next # the recorder makes room
            if (event in starts) print "call", thread, starts[event]
            if ((event in starts) == (inside[thread] != "")) print "fault nesting at", $0
            inside[thread] = event in starts ? starts[event] : ""
        }
        $5 == "type=msg" {
            own = value($2) ":" value($3); peer = value($7) ":" value($8); tag = value($9)
            call = inside[thread] == "" ? "-" : inside[thread]
            if ($6 == "et=send") {
                channel = own " " peer " " tag
                sends[channel, ++sent[channel]] = rank " " value($10) " " call
                next
            }
            channel = peer " " own " " tag
            if (++received[channel] > sent[channel]) print "fault no earlier send for", $0
            split(sends[channel, received[channel]], send)
            print "arrow", send[1], rank, tag, send[2], value($10), send[3], call
        }
        END { for (channel in sent) if (sent[channel] > received[channel]) print "fault lost", channel }'
}

# read_story NAME: leaves the story of NAME.clog2 in the file `story`. It must have no fault, and
# the converter must find the same number of arrows.
read_story() {
    tell_story "$1.clog2" >story
    assert_equal "$(grep -m 10 '^fault' story)" ''
    assert_contains "$(clog2TOslog2 "$1.clog2" 2>&1)" 'Number of Unmatched Events = 0'
    assert_equal "$(slog2print -a "$1.slog2" | grep -c ': Primitive')" "$(grep -c ^arrow story)"
}

# By tag, and then by sender.
arrows() {
    sed -n 's/^arrow //p' story | sort -s -k3,3n -k1,1n
}

# calls_of RANK: on one line.
calls_of() {
    sed -n "s/^call $1 0 //p" story | paste -sd ' '
}

# record_unchanged RANKS PROGRAM [ARGUMENT...]: it prints the same with and without mpilog, and
# that is left in $stdout. Reads the story.
record_unchanged() {
    on_processes "$@" >plain
    run record "$@"
    [[ $status == 0 ]] || fail "it exited $status under mpilog:" "$stderr"
    assert_same_file stdout plain
    read_story "${2##*/}"
}

# convert_as_mpe NAME: MPE's own converter finds the arrows of the story, in theirs.slog2.
convert_as_mpe() {
    run java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -o theirs.slog2 "$1.clog2"
    assert_contains "$stdout" 'Number of Unmatched Events = 0'
    assert_lacks "$stdout$stderr" Exception
    assert_lacks "$(slog2print -c theirs.slog2)" UnknownType
    assert_equal "$(slog2print -a theirs.slog2 | grep -c ': Primitive')" "$(grep -c ^arrow story)"
}
