#!/usr/bin/env bash
# make static: the viewer in a root that holds nothing else, so no locale and no terminfo.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/making.sh"
. "$ROOT/tests/screen/tmux.sh"

need_static_libraries() {
    ((${#INSTRUMENTATION[@]} == 0)) || skip 'needs a build without sanitizers or coverage'
    local library
    for library in libc.a libncursesw.a; do
        [[ -f $("${CC:-cc}" -print-file-name=$library) ]] || skip "needs $library"
    done
    need_command infocmp
}

# Where the system lets nobody change the root, the viewer runs in the ordinary one.
bare_root_command() {
    local command
    command="$(command -v unshare) --root=root"
    ((EUID == 0)) || command+=' --map-root-user'
    if $command /tviewer --version &>/dev/null; then
        echo "$command /tviewer"
    else
        echo "$(command -v env) -C root ./tviewer"
    fi
}

test_one_file_shows_utf8_and_colours_and_says_how_to_open_a_log() {
    need_static_libraries
    borrow_objects
    assert_succeeds relink static
    mkdir root
    cp build/static/tviewer root
    assert_lacks "$(readelf --program-headers root/tviewer)" INTERP
    printf 'state %s\n' '0 0 1 計算' '1 0.3 0.77 Größe' | make_trace root/run.slog2
    make_halo_clog2 2 2 root/run.clog2 >/dev/null
    local viewer
    read -ra viewer <<<"$(bare_root_command)"

    assert_equal "$(LC_ALL=xx_XX.utf8 "${viewer[@]}" run.slog2 --frame)" "$(tviewer root/run.slog2 --frame)"
    assert_equal "$(LC_ALL=C "${viewer[@]}" run.slog2 --frame)" "$(LC_ALL=C tviewer root/run.slog2 --frame)"
    assert_fails 'run.clog2: .*cannot run traceTOslog2.*run it elsewhere' \
        env PATH=/nowhere "${viewer[@]}" run.clog2

    start_shell 80 24
    type_line "TERM=tmux-256color ${viewer[*]} run.slog2; echo status=\$?"
    await '計算.*Größe|Größe.*計算'
    assert_contains "$(ui capture-pane -pe)" '8;5;'
    press q
    await status=0
}

run_tests "$@"
