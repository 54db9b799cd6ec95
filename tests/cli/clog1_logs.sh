# shellcheck shell=bash
# Writes the bytes of a CLOG 1 log.

int32() {
    local number shift
    for number; do
        for shift in 24 16 8 0; do printf '\\x%02x' $((number >> shift & 255)); done
    done
}

padded() {
    printf '%s' "$2"
    head -c $(($1 - ${#2})) /dev/zero
}

# clog1_raw TIME_BITS RANK EVENT DATA TEXT, with the upper half of the time's IEEE bits
clog1_raw() {
    printf '%b' "$(int32 "$1" 0 1 7 "$2" 0 "$3" "$4" 0 0)"
    padded 16 "$5"
}

small_clog1() {
    clog1_raw 0x3ff00000 0 161 0 ''
    clog1_raw 0x40000000 0 -101 1 '7 512'
    clog1_raw 0x40080000 0 162 0 ''
    clog1_raw 0x40100000 1 -102 0 '7 512'
    printf '%b' "$(int32 0x40100000 0 6 10 0 0 200 161 162 0)"
    padded 24 blue:gray3
    padded 16 SEND
    printf '%b' "$(int32 0x40100000 0 -2 3 0 0)"
}
