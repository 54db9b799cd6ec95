# shellcheck shell=bash

# keys KEY COUNT
keys() {
    local i
    for ((i = 0; i < $2; i++)); do echo "$1"; done
}

# sweep ROWS LEFT COLUMNS: prints, one a line, the keys of every move of the cursor within a block
# of cells. The block starts in the top row, so many columns left of where the cursor first appears.
sweep() {
    local i
    keys h "$2"
    echo g
    for ((i = 1; i <= $1; i++)); do
        keys l $(($3 - 1))
        keys h $(($3 - 1))
        keys j $((i < $1))
    done
    for ((i = 1; i <= $3; i++)); do
        keys k $(($1 - 1))
        keys j $(($1 - 1))
        keys l $((i < $3))
    done
}
