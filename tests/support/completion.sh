# shellcheck shell=bash
# Bash completion without a terminal. Source it after lib.sh.

# completions WORD...: what Tab offers at the end of the last word, sorted, on one line.
# shellcheck disable=SC2034 # the completion reads them
completions() {
    local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY
    (
        set +eu +o pipefail
        trap - ERR
        . "$ROOT/completion/tviewer.bash"
        complete -p "${1##*/}" >/dev/null && _tviewer "$1" "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}"
        printf '%s\n' "${COMPREPLY[@]}" | sort | paste -sd ' '
    )
}
