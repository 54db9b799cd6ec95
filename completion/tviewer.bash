# shellcheck shell=bash
# Completion for tviewer and the commands that come with it; it needs no other package.
# Flags are read from a command's --help, and choices from its answer to a wrong one, so that
# neither is listed twice.

# _tviewer_reply WORD COMPGEN_OPTION...
_tviewer_reply() {
    mapfile -t COMPREPLY < <(compgen "${@:2}" -- "$1")
}

# _tviewer_flags COMMAND: prints each flag on a line, with the name of its value if it takes one.
_tviewer_flags() {
    "$1" --help 2>/dev/null | awk -F '  +' '/^  [-\/]/ {
        value = match($2, / [A-Z][^ ]*$/) ? substr($2, RSTART) : ""
        count = split($2, flags, ", ")
        for (i = 1; i <= count; i++)
            if (match(flags[i], /^-[-a-z_]+/))
                print substr(flags[i], 1, RLENGTH) value
    }'
}

# _tviewer_choices COMMAND FLAG
_tviewer_choices() {
    local report=clusters context=() # that report has every format
    [[ ${COMP_WORDS[*]} =~ --report[\ =]+([a-z]+) ]] && report=${BASH_REMATCH[1]}
    [[ $1 == *tviewer && $2 != --report ]] && context=(--report "$report")
    "$1" "${context[@]}" "$2=?" none 2>&1 >/dev/null |
        sed -En 's/.*\?: give (one of )?([^;]*).*/\2/; T; s/,| or / /g; p'
}

# _tviewer_files WORD SUFFIXES: and directories. The suffixes are joined by "|".
_tviewer_files() {
    local name names
    mapfile -t names < <(compgen -f -- "$1")
    _tviewer_reply "$1" -d
    for name in "${names[@]}"; do
        [[ ${name,,} =~ \.($2)$ && ! -d ${name/#\~\//$HOME/} ]] && COMPREPLY+=("$name")
    done
    compopt -o filenames 2>/dev/null
}

# _tviewer_operand COMMAND WORD
_tviewer_operand() {
    local logs='clog2|clog|otf|otf2|etl|txt|log'
    case ${1##*/} in
    tviewer) _tviewer_files "$2" "slog2|$logs" ;;
    slog2*) _tviewer_files "$2" slog2 ;;
    *TOslog2) _tviewer_files "$2" "$logs" ;;
    clog2*) _tviewer_files "$2" clog2 ;;
    mpicsync) _tviewer_files "$2" 'etl|clog2' ;;
    etl2otf) _tviewer_files "$2" etl ;;
    mpilog) _tviewer_reply "$2" -c ;;
    esac
    # A trace may have any name, so where none has the suffix, bash offers all.
    compopt -o filenames -o default 2>/dev/null
}

# _tviewer_value COMMAND WORD FLAG VALUE_NAME
_tviewer_value() {
    case "$3 $4" in
    --report* | --format* | --table* | --color* | --lines*)
        _tviewer_reply "$2" -W "$(_tviewer_choices "$1" "$3")"
        ;;
    *CALLS)
        _tviewer_reply "${2##*,}" -P "${2%"${2##*,}"}" -W 'p2p poll collective rma io other'
        ;;
    --against*) _tviewer_operand "$1" "$2" ;;
    *LIBRARY) _tviewer_files "$2" so ;;
    *DIR) _tviewer_files "$2" / ;;
    *FILE | -o* | --output*) compopt -o default 2>/dev/null ;;
    esac
}

# _tviewer_is_past_program FLAGS: whether mpilog's program is among the words before this one.
_tviewer_is_past_program() {
    local i before
    for ((i = 1; i < COMP_CWORD; i++)); do
        before=${COMP_WORDS[i - 1]}
        [[ ${COMP_WORDS[i]} == [-=]* || $before == = || $1 == *$'\n'"$before "* ]] || return 0
    done
    return 1
}

_tviewer() {
    local command=${1/#\~\//$HOME/} word=$2 flag=$3 flags value=
    COMPREPLY=()
    command=${command//\\/}
    flags=$'\n'$(_tviewer_flags "$command")
    # Bash splits --flag=value into three words.
    [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $flags =~ $'\n'"$flag "([^$'\n']*) ]] && value=${BASH_REMATCH[1]}

    if [[ $command == *mpilog ]] && _tviewer_is_past_program "$flags"; then
        compopt -o default 2>/dev/null
    elif [[ -n $value || $3 == = || ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        _tviewer_value "$command" "$word" "$flag" "$value"
    elif [[ $word == -* ]]; then
        _tviewer_reply "$word" -W "$(cut -d ' ' -f 1 <<<"$flags")"
    else
        _tviewer_operand "$command" "$word"
    fi
    return 0
}

complete -F _tviewer tviewer slog2print slog2printrecur slog2filter slog2updater traceTOslog2 \
    clog2TOslog2 clogTOslog2 otfTOslog2 textlogTOslog2 clog2_print clog2print clog2_join \
    clog2_repair mpicsync etl2otf mpilog
