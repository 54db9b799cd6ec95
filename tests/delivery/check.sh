#!/usr/bin/env bash
# Builds the last commit by each route, installs it, removes the sources and uses what is left.
# As root it really installs the Debian package, and purges it again. CFLAGS=-O0 saves minutes.
BUILD=/no/build # lib.sh puts it on PATH, and only installed programs may be found
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/mpi.sh"
. "$ROOT/tests/support/installed.sh"

# make_in FOLDER ARGUMENT...
make_in() {
    env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u DESTDIR make -j"$(nproc)" -C "$@" >make.log 2>&1 ||
        fail "make failed:" "$(tail -n 30 make.log)"
}

clone() {
    git clone -q "file://$ROOT" sources
}

assert_jumpshot_opens() {
    [[ -f ${JUMPSHOT_LIB:-}/jumpshot.jar && -x $SHARED/tools/jumpshot-check ]] ||
        skip 'all held, but Jumpshot needs JUMPSHOT_LIB and ../shared/tools/jumpshot-check'
    "$SHARED/tools/jumpshot-check" "$1"
}

assert_works_from() {
    assert_equal "$(echo sources*)" 'sources*'
    "${MPIEXEC/mpiexec/mpicc}" -o halo "$ROOT/tests/examples/halo.c"
    assert_records_converts_and_views "$1/bin" ./halo
    package_flags "$1" slog2
    assert_example_writes_a_trace "$1" "${flags[@]}"
    assert_contains "$(ldd mine)" libslog2.so.
    assert_sound mine.slog2
}

test_a_clone_installs() {
    need_mpi
    clone
    make_in sources install PREFIX="$PWD/prefix"
    rm -rf sources
    assert_works_from "$PWD/prefix"
    assert_jumpshot_opens mine.slog2
}

test_the_tarball_builds_without_git_and_with_clang() {
    need_mpi
    need_command clang
    make_in "$ROOT" dist BUILD="$PWD"
    tar xf tviewer-*.tar.gz
    mv tviewer-*/ sources
    mkdir no-git
    printf '#!/bin/sh\ntouch "%s/git-was-run"\nexit 127\n' "$PWD" >no-git/git
    chmod +x no-git/git
    PATH=$PWD/no-git:$PATH make_in sources install CC=clang DESTDIR="$PWD/stage"
    assert_lacks "$(ls)" git-was-run
    assert_lacks "$(<make.log)" warning
    mv stage/usr/local moved
    rm -rf sources
    assert_works_from "$PWD/moved"
    assert_jumpshot_opens mine.slog2
}

test_the_debian_package_installs_and_purges() {
    need_mpi
    need_command dpkg-shlibdeps
    clone
    make_in sources deb
    mv sources/build/tviewer_*.deb tviewer.deb
    rm -rf sources
    assert_matches "$(dpkg-deb --field tviewer.deb Depends)" 'libc6.*libmpich.*libncursesw'
    if ((EUID == 0)) && ! dpkg --status tviewer &>/dev/null; then
        trap 'dpkg --purge tviewer' EXIT
        dpkg --install tviewer.deb
        assert_works_from /usr
        dpkg --purge tviewer
        assert_equal "$(ls -d /usr/{bin/tviewer,lib/*slog2*,share/tviewer} 2>/dev/null || true)" ''
    else
        dpkg-deb --extract tviewer.deb unpacked
        assert_works_from "$PWD/unpacked/usr"
    fi
    assert_jumpshot_opens mine.slog2
}

run_tests "$@"
