# shellcheck shell=bash
# Reading what a program logged through MPE's calls. Source it after lib.sh.

# listing LOG: what slog2print makes of it.
listing() {
    clog2TOslog2 -o listed.slog2 "$1" >converter.out
    slog2print listed.slog2 | tr -d '\0'
}

# Prints "NAME SHAPE COUNT" for each category of the listing on standard input that was drawn.
drawn_categories() {
    sed -nE 's/^[0-9]+: Category\[ index=[0-9]+, name=(.*), topo=(\w+),.* count=([1-9][0-9]*) \]$/\1 \2 \3/p' |
        grep -v ^CLOG_Buffer_write2disk | sort
}

# drawn LOG
drawn() {
    listing "$1" | drawn_categories
}

# drawn_by_mpe LOG: the same, by MPE's own converter.
drawn_by_mpe() {
    java -jar "$JUMPSHOT_LIB/clog2TOslog2.jar" -o real.slog2 "$1" >converter.out
    slog2print -c real.slog2 | drawn_categories
}

# Leaves out what the wrappers add.
without_mpi_calls() {
    grep -Ev '^MP[IE]_'
}
