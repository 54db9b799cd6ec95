# shellcheck shell=bash
# Drives the real viewer in tmux. Every wait is for text, never for a length of time.

ui() {
    tmux -u -S "$PWD/socket" -f /dev/null "$@"
}

# start_shell WIDTH HEIGHT: a prompt in the case's directory.
start_shell() {
    need_command tmux
    trap 'ui kill-server 2>/dev/null' EXIT
    ui new-session -d -x "$1" -y "$2" \
        "env -u NO_COLOR TERM=xterm-256color PS1='ready> ' HISTFILE= bash --norc --noprofile"
    ui set-option -g status off
    ui resize-window -x "$1" -y "$2"
    await 'ready>'
}

type_line() {
    ui send-keys -l "$1"
    ui send-keys Enter
}

# start_viewer WIDTH HEIGHT ARGUMENT...
start_viewer() {
    start_shell "$1" "$2"
    type_line "tviewer $(printf '%q ' "${@:3}"); echo status=\$?"
    await '(exact|preview|damaged) *$'
}

screen() {
    ui capture-pane -p
}

# eventually DESCRIPTION COMMAND...
eventually() {
    local _
    for _ in {1..400}; do
        "${@:2}" && return
        sleep 0.025
    done
    fail "never $1:" "$(screen)"
}

shows() {
    grep -aEq -- "$1" <<<"$(screen)"
}

shows_no() {
    ! shows "$1"
}

# await REGEX
await() {
    eventually "appeared /$1/" shows "$1"
}

await_gone() {
    eventually "left /$1/" shows_no "$1"
}

# press KEY...: as tmux names them. A semicolon would end tmux's command.
press() {
    local key
    for key; do ui send-keys "${key/#;/\\;}"; done
}

# report CODE X Y M|m: one SGR mouse report, with X and Y counted from 0.
report() {
    ui send-keys -l "$(printf '\e[<%d;%d;%d%s' "$1" $(($2 + 1)) $(($3 + 1)) "$4")"
}

# click X Y [BUTTON]: 0 is the left button, 2 the right.
click() {
    report "${3:-0}" "$1" "$2" M
    report "${3:-0}" "$1" "$2" m
}

# drag FROM_X TO_X Y [BUTTON]
drag() {
    report "${4:-0}" "$1" "$3" M
    report $((32 + ${4:-0})) "$2" "$3" M
    report "${4:-0}" "$2" "$3" m
}

# click_on TEXT: where it first stands on the screen.
click_on() {
    local y=0 line before
    await "$1"
    while IFS= read -r line; do
        before=${line%%"$1"*}
        [[ $before == "$line" ]] || { click "${#before}" $y && return; }
        y=$((y + 1))
    done <<<"$(screen)"
    fail "no '$1' to click on"
}
