#!/usr/bin/env bash
# Providing missing packages, with and without root. apt-get, sudo and id are stand-ins.
# shellcheck disable=SC2016 # the stand-ins expand their own variables
. "$(dirname "$0")/../support/lib.sh"

build() {
    env -u MAKEFLAGS -u MAKELEVEL make -C "$ROOT" --no-print-directory BUILD="$PWD/build" "$@"
}

test_the_demo_asks_only_for_what_it_lacks() {
    [[ -x $BUILD/bin/mpilog && -x $BUILD/bin/tviewer ]] || skip 'needs MPI and ncurses'
    run build demo INSTALL_PACKAGES='echo wants' MAKE=false PKG_CONFIG=no-pkg-config
    assert_equal "$stdout" wants
    run build demo INSTALL_PACKAGES='echo wants' MAKE=false NCURSES_LIBS=-lx-none CMOCKA_LIBS=-lx-none
    assert_equal "$stdout" 'wants libncurses-dev'
}

# stand_in NAME BODY
stand_in() {
    mkdir -p bin
    printf '#!%s\n%s\n' "$BASH" "$2" >"bin/$1"
    chmod +x "bin/$1"
}

# install_as USER_ID PACKAGE...: with the stand-ins, and then the folders in MORE_PATH, on PATH.
install_as() {
    stand_in id "echo $1"
    ln -sf "$(command -v env)" bin/env
    run env PATH="$PWD/bin${MORE_PATH:-}" PACKAGES_DIR="$PWD/${FOLDER:-packages}" \
        "$BASH" "$ROOT/setup/install-packages" "${@:2}"
}

test_root_installs_what_is_missing_and_else_nothing() {
    stand_in apt-get 'echo "$*" >>calls'
    install_as 0
    assert_equal "$status $stdout $(echo call*)" '0  call*'
    install_as 0 tmux jq
    assert_equal "$status" 0
    assert_contains "$stdout" 'Missing: tmux jq'
    assert_matches "$(<calls)" 'install -y --no-install-recommends tmux jq$'
}

test_a_user_installs_through_sudo() {
    stand_in apt-get 'echo "$*" >>calls'
    stand_in sudo '[[ $1 == -n ]] || { echo -n "sudo " >>calls; "$@"; }'
    install_as 1000 tmux
    assert_equal "$status" 0
    assert_matches "$(<calls)" '^sudo .*install .*tmux$'
}

assert_gave_the_command() {
    assert_equal "$status" 1
    assert_contains "$stderr" "$1"
    assert_contains "$stderr" 'sudo apt-get update && sudo apt-get install --no-install-recommends tool'
}

test_a_failed_installation_gives_the_command() {
    stand_in apt-get 'exit 100'
    install_as 0 tool
    assert_gave_the_command 'installation failed'
}

test_without_apt_only_what_is_essential_stops_the_work() {
    install_as 1000 tmux libcmocka-dev
    assert_equal "$status" 1
    assert_matches "$stderr" 'micromamba create -p .* -c conda-forge'
    install_as 1000 otf-trace tmux
    assert_equal "$status $stderr" '0 This machine has no apt-get. Going on without them.'
}

# Without root

# pack NAME: makes a package of the files under NAME/.
pack() {
    mkdir -p mirror
    mkdir -m 755 "$1/DEBIAN"
    printf '%s\n' "Package: $1" 'Version: 1' 'Architecture: all' 'Maintainer: A' 'Description: B' \
        >"$1/DEBIAN/control"
    dpkg-deb -Znone --build "$1" "mirror/$1_1_all.deb" >/dev/null
}

# pack_script NAME PROGRAM BODY
pack_script() {
    mkdir -p "$1/usr/bin"
    printf '#!/bin/sh\n%s\n' "$3" >"$1/usr/bin/$2"
    chmod +x "$1/usr/bin/$2"
    pack "$1"
}

# Every package needs the others in the mirror, and a newer libc6, which the mirror lacks.
serve_packages() {
    need_command dpkg-deb
    MORE_PATH=:$PATH
    stand_in sudo 'exit 1'
    stand_in apt-get 'mirror=${0%/bin/*}/mirror
        grep -q "^Dir::State::lists \"${0%/bin/*}/" "$3" || exit 100
        case $4 in
        install) echo "Inst libc6 [1] (2)"; ls "$mirror" | sed -n "/^lib/s/\(.*\)_1_.*/Inst \1 (1)/p" ;;
        download) for name in "${@:5}"; do cp "$mirror/$name"_* . || exit 100; done ;;
        esac'
}

# A library that needs another, laid out in each of the ways that Debian's are.
pack_libraries() {
    local lib
    lib=lib/$(/usr/bin/gcc -print-multiarch)
    mkdir -p "libinner/$lib" "libouter/usr/$lib" outer-dev/usr/{include/outer,"$lib/pkgconfig"}
    echo 'int inner(void) { return 42; }' |
        /usr/bin/gcc -shared -fPIC -Wl,-soname,libinner.so.1 -x c - -o "libinner/$lib/libinner.so.1"
    echo 'int inner(void); int outer(void) { return inner(); }' |
        /usr/bin/gcc -shared -fPIC -Wl,-soname,libouter.so.1 -x c - -x none "libinner/$lib/libinner.so.1" \
            -o "libouter/usr/$lib/libouter.so.1"
    echo 'int outer(void);' >outer-dev/usr/include/outer/outer.h
    ln -s "/$lib/libouter.so.1" "outer-dev/usr/$lib/libabsolute.so"
    ln -s libm.so.6 "outer-dev/usr/$lib/libmachine.so"
    printf '/* GNU ld script */\nGROUP ( /usr/%s/libouter.so.1 /%s/libm.so.6 )\n' "$lib" "$lib" \
        >"outer-dev/usr/$lib/libscript.so"
    printf '%s\n' 'includedir=/usr/include/outer' 'Name: outer' 'Description: B' 'Version: 1' \
        'Cflags: -I${includedir}' >"outer-dev/usr/$lib/pkgconfig/outer.pc"
    pack libinner && pack libouter && pack outer-dev
}

test_programs_built_on_unpacked_libraries_run_in_a_plain_shell() {
    [[ -x /usr/bin/gcc && -x /usr/bin/pkg-config ]] || skip "needs the machine's own gcc and pkg-config"
    serve_packages
    pack_libraries
    install_as 1000 outer-dev
    assert_equal "$status $stderr" '0 '
    echo -e '#include <outer/outer.h>\nint main(void) { return outer(); }' >main.c
    local library
    for library in absolute script; do
        packages/bin/gcc main.c -l$library -lmachine -o main
        run env -i ./main
        assert_equal "$status $stderr" '42 '
    done
    assert_contains "$(packages/bin/pkg-config --cflags outer)" "-I$(realpath packages)/root/usr/include/outer"
}

test_make_finds_the_unpacked_programs_by_their_usual_names() {
    serve_packages
    pack_script mpich mpicc.mpich $'includedir=/usr/include/mpich\necho "$includedir"'
    install_as 1000 mpich
    assert_equal "$status $stderr" '0 '
    local expected
    expected=$(realpath packages)/root/usr/include/mpich
    run build probe PACKAGES_DIR="$PWD/packages" --eval 'probe: ; @echo $(shell mpicc); mpicc'
    assert_equal "$stdout" "$expected"$'\n'"$expected"
}

test_a_later_run_keeps_the_earlier_packages_and_mends_a_moved_folder() {
    serve_packages
    pack_script first first 'echo one'
    pack_script second second 'echo two'
    install_as 1000 first
    mv packages moved
    FOLDER=moved install_as 0 second
    assert_equal "$status $(moved/bin/first) $(moved/bin/second)" '0 one two'
}

test_a_failed_download_keeps_what_worked() {
    serve_packages
    pack_script first first 'echo one'
    install_as 1000 first
    install_as 1000 tool
    assert_gave_the_command 'unpacking failed'
    assert_equal "$(packages/bin/first)" one
    install_as 1000 first
    assert_equal "$status" 0
}

test_unfit_folders_are_refused() {
    serve_packages
    FOLDER='a b' install_as 1000 tool
    assert_gave_the_command 'a path with spaces or punctuation; try make PACKAGES_DIR='
    mkdir -p packages/bin
    touch packages/bin/mine
    install_as 1000 tool
    assert_gave_the_command 'the folder holds other files'
    assert_equal "$(find packages -type f)" packages/bin/mine
}

run_tests "$@"
