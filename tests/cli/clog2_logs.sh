# shellcheck shell=bash
# Hand-made CLOG2 logs for the clog2_*_test.sh files. Nothing here shares code with the product.
. "$(dirname "${BASH_SOURCE[0]}")/../support/lib.sh"

# make_log FILE [merged|local|killed] [BLOCK_SIZE]: takes a record a line, each of them
# TIME COMM RANK and then one of
#
#     bare EVENT                 send PEER TAG SIZE     comm KIND ID RANK WORLD_RANK GID
#     cargo EVENT TEXT           recv PEER TAG SIZE     state START END NAME
#     shift SECONDS              solo EVENT NAME
#
# A local log is little-endian, and a killed one has no end and no table either.
make_log() {
    need_command perl
    # shellcheck disable=SC2016 # this is Perl
    perl -e '
        my ($kind, $size) = @ARGV;
        my ($e, $flag) = $kind eq "merged" ? (">", "TRUE ") : ("<", "FALSE");
        my ($done, $block, @table) = ("", "");
        sub header { pack "(d l4)$e", $_[0], $_[1], $_[2], 0, $_[3] }
        sub gid { pack "(l d a20)$e", $_[0], 1.5, "host" }
        while (<STDIN>) {
            my ($time, $comm, $rank, $what, @v) = split;
            my $peers = $kind eq "merged" ? $comm : -999999999;
            my ($type, $body) =
                $what eq "bare" ? (5, pack "(l x4)$e", @v) :
                $what eq "cargo" ? (6, pack "(l x4 a32)$e", @v) :
                $what eq "send" ? (7, pack "(l5 x4)$e", -101, $peers, @v) :
                $what eq "recv" ? (7, pack "(l5 x4)$e", -102, $peers, @v) :
                $what eq "comm" ? (9, pack("(l4)$e", @v) . gid($v[4])) :
                $what eq "state" ? (2, pack "(l3 x4 a24 a32 x40)$e", 300, @v[0, 1], "red", $v[2]) :
                $what eq "solo" ? (3, pack "(l x4 a24 a32 x40)$e", $v[0], "red", $v[1]) :
                $what eq "shift" ? (11, pack "d$e", @v) : die "no such record: $_";
            $table[$v[1]] = gid($v[4]) . pack "(l2)$e", $v[1], $v[0] == 1000 ? 0 : 1 if $type == 9;
            if (length($block . $body) + 48 > $size) {
                ($done, $block) = ($done . pack("a$size", $block . header($time, 0, 0, 1)), "");
            }
            $block .= header($time, $comm, $rank, $type) . $body;
        }
        $done .= $kind eq "killed" ? $block : pack "a$size", $block . header(1e8, 0, 0, 0);
        print pack "a1024", join "\0", "CLOG-02.44", "is_big_endian=", $flag, "is_finalzed=", $flag,
            "block_size=", $size, qw(num_buffered_blocks= 128 max_comm_world_size= 4
            max_thread_count= 1 known_eventID_start= 0 user_eventID_start= 600
            known_solo_eventID_start= -10 user_solo_eventID_start= 5000 known_stateID_count= 300
            user_stateID_count= 1 known_solo_eventID_count= 2 user_solo_eventID_count= 1
            commtable_fptr= 0 1073741824), $kind eq "killed" ? 0 : 1024 + length $done;
        print $done, $kind eq "killed" ? () : (pack("l$e", scalar @table), @table);
    ' "${2:-merged}" "${3:-1024}" >"$1"
}

# rank_records RANK: what one of two ranks logs. It waits, and the first sends to the second.
rank_records() {
    echo "0.$1 0 $1 comm 0 0 $1 $1 11"
    echo "0.$1 0 $1 comm 1 1 0 $1 2$1"
    echo "1.$1 0 $1 bare 212"
    if (($1 == 0)); then echo '2.0 0 0 send 1 7 64'; else echo '2.1 0 1 recv 0 7 64'; fi
    echo "3.$1 0 $1 bare 213"
}

# records_of [OPTION]... FILE
records_of() {
    clog2_print "$@" | grep -a '^ts='
}

# convert_with_mpe NAME.clog2: as run, and leaves NAME.slog2.
convert_with_mpe() {
    run java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" "$1"
    [[ $status == 0 && $stdout == *'Number of Drawables'* ]] ||
        fail "MPE's converter refused $1:" "$stderr"
}

# without_room COMMAND...: no file can grow beyond 1 KiB.
without_room() (
    ulimit -Sf 1
    "$@"
)
