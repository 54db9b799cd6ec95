# awk -f corrections.awk OURS REFERENCE: compares two listings from slog2check --dump, and prints
# how often each correction of traceTOslog2(1) explains a difference, or what none explains.
BEGIN { FS = OFS = "\t" }
{ surplus[$0] += FILENAME == ARGV[1] ? 1 : -1 }

# The same arrow with size 0, where its receive came no later than its send.
function excuse_size(row, field, theirs) {
    split(row, field)
    theirs = row
    if (field[2] != "Arrow" || field[4] + 0 > field[3] + 0 || !sub(/;[0-9]+$/, ";0", theirs))
        return
    for (; surplus[row] > 0 && theirs in surplus && surplus[theirs] < 0; found["size"]++) {
        surplus[row]--
        surplus[theirs]++
    }
}

# States may pair the same starts and ends otherwise. An unfinished one brings a start of its own.
function balance_state(name, field, count, is_unfinished, place) {
    is_unfinished = sub(/ \(unfinished\)$/, "", name)
    place = name OFS field[5]
    starts[place, field[3]] += count
    if (is_unfinished) {
        found["unfinished"] += count
        spare_starts[place] += count
    } else {
        ends[place, field[4]] += count
        if (count > 0)
            found["innermost"] += count
    }
}

END {
    for (row in surplus)
        excuse_size(row)
    for (row in surplus) {
        split(row, field)
        if (surplus[row] == 0)
            continue
        if (field[2] == "State")
            balance_state(field[1], field, surplus[row])
        else if (field[2] == "Event" && field[1] ~ /^UnknownType-/ && surplus[row] > 0)
            found["mark"] += surplus[row]
        else
            print "unexplained:", row
    }
    for (key in ends)
        if (ends[key] != 0)
            print "unexplained end:", key
    for (key in starts) {
        split(key, part, SUBSEP)
        if (starts[key] < 0 || (spare_starts[part[1]] -= starts[key]) < 0)
            print "unexplained start:", key
    }
    for (kind in found)
        print kind "=" found[kind]
}
