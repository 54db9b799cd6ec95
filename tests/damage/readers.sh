# shellcheck shell=bash
# Which commands read which format, and which of its files to damage. Source it after lib.sh.
# An INPUT is a path under in/, or a pattern there for the nodes of an MS-MPI job.

# readers_of INPUT FILE: the commands, as the program `damage` takes them. The viewer opens FILE.
readers_of() {
    printf '%s\n' 'tviewer '{'--size 120x40','--report summary'}" $2"
    case $1 in
    *.slog2) printf '%s\n' {slog2print,slog2printrecur,'slog2filter -o out.slog2'}" $1" ;;
    *) echo "traceTOslog2 -o out.slog2 $(compgen -G "$1" | sort | xargs)" ;;
    esac
    case $1 in
    *.clog2) printf '%s\n' {clog2_print,'clog2_join -o out.clog2','!clog2_repair','!mpicsync'}" $1" ;;
    *.etl) printf '%s\n' {'etl2otf -o out','!mpicsync'}" $1" ;;
    esac
}

only_built() {
    local program rest
    while read -r program rest; do
        [[ ! -x $BUILD/bin/${program#!} ]] || echo "$program $rest"
    done
}

# kinds_of INPUT: a line for each of its files, and one for each kind of an archive's other files.
kinds_of() {
    local stem=${1%.*} pattern patterns=()
    compgen -G "$1" | sort
    [[ $1 != *.otf ]] || patterns=("$stem".\*.{def,events,marker}\*)
    [[ $1 != *.otf2 ]] || patterns=("$stem.def" "$stem"/\*.{def,evt})
    for pattern in "${patterns[@]}"; do
        find in -path "$pattern" -type f -size +0 | sort | xargs -r
    done
}

# damage_input CUTS CHANGES INPUT: so many variants of each file. An archive counts as one, and its
# kinds of file share them equally.
damage_input() {
    local members opened=$3 shares=1 result=0
    [[ ! -f $3 ]] || shares=$(kinds_of "$3" | wc -l)
    mkdir -p tviewer # the cache
    while read -ra members; do
        [[ -f $3 ]] || opened=${members[0]}
        readers_of "$3" "$opened" | only_built | TMPDIR=$PWD XDG_CACHE_HOME=$PWD XDG_CONFIG_HOME=$PWD \
            damage $((($1 - 1) / shares + 1)) $((($2 - 1) / shares + 1)) in/ "${members[@]}" || result=1
    done < <(kinds_of "$3")
    return "$result"
}
