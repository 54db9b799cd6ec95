#!/usr/bin/env bash
# make install and make uninstall, of what is built already. `make check-delivery` starts from sources.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/making.sh"
. "$ROOT/tests/support/installed.sh"

staged() {
    make_from_build "$1" DESTDIR="$PWD/it's a stage" PREFIX=/opt/tv
}

install_and_move_to() {
    assert_succeeds staged install
    mv "it's a stage/opt/tv" "$1"
}

test_the_programs_find_each_other_after_a_move_and_through_links() {
    need_recorder
    install_and_move_to 'new place'
    mkdir links
    ln -s "$PWD/new place/bin/"* links
    assert_records_converts_and_views "$PWD/links" "$BUILD/tests/bin/halo"
    mv 'new place' a:b
    assert_matches "$(a:b/bin/mpilog true 2>&1)" 'a:b/.* colon .*without a log'
    cp a:b/bin/mpilog .
    assert_matches "$(./mpilog true 2>&1)" 'libmpilog.so: No such file.*link to mpilog'
}

test_pkg_config_gives_the_shared_library_and_a_bare_line_the_static() {
    install_and_move_to tv
    assert_example_writes_a_trace tv -Itv/include -Ltv/lib -lslog2 -lm
    assert_lacks "$(ldd mine)" libslog2
    package_flags "$PWD/tv" slog2
    assert_example_writes_a_trace tv "${flags[@]}"
    assert_matches "$(ldd mine)" "libslog2\.so\.[0-9]+ => .*/tv/lib/"
    assert_equal "tviewer (tviewer) $(pkg-config --modversion tv/lib/pkgconfig/slog2.pc)" \
        "$(tv/bin/tviewer --version)"
}

test_a_program_for_mpe_builds_with_pkg_config() {
    need_recorder
    install_and_move_to tv
    package_flags "$PWD/tv" mpe
    "$(mpi_tool cc)" "${INSTRUMENTATION[@]}" -o states \
        "$ROOT/tests/programs/mpe_states.c" "${flags[@]}"
    launch -hosts 127.0.0.1 -n 2 ./states
    assert_matches "$(tv/bin/tviewer ./*.clog2 --frame)" ' 2 ranks'
}

# exported NM_OPTION LIBRARY: without the names that a sanitizer or gcov adds.
exported() {
    nm "$1" --defined-only "$2" | awk 'NF == 3 && $3 !~ /^_+(odr_)?asan|gcov|^mangle_path$/ { print $3 }' | sort
}

test_the_libraries_export_only_their_api() {
    local library
    "${CC:-cc}" -E -P "$BUILD/include/slog2.h" | grep -oE 'slog2_[a-z_]+\(' | tr -d '(' | sort >declared
    assert_same_file <(exported -g "$BUILD/lib/libslog2.a") declared
    assert_same_file <(exported -D "$BUILD/lib/slog2/libslog2.so") declared
    for library in "$BUILD"/lib/lib*mpe*.a; do
        exported -g "$library"
    done >names
    [[ ! -f $BUILD/lib/libmpilog.so ]] || exported -D "$BUILD/lib/libmpilog.so" >>names
    assert_matches "$(<names)" '^MPE_Log_event$'
    assert_equal "$(grep -viE '^(mpe|p?mpi|mpilog)_' names || true)" ''
}

test_the_viewer_needs_no_mpi_and_no_otf() {
    assert_contains "$(ldd "$BUILD/bin/tviewer")" libncursesw
    assert_equal "$(ldd "$BUILD/bin/tviewer" | awk '$1 ~ /mpi|otf|trace-format/')" ''
}

test_every_command_has_its_page_and_completion_whatever_the_umask() {
    local command
    umask 077
    install_and_move_to tv
    for command in tv/bin/*; do
        assert_matches "$(<"tv/share/man/man1/${command##*/}.1")" "^\.Nm ${command##*/}( ,)?$"
        assert_same_file "tv/share/bash-completion/completions/${command##*/}" \
            "$ROOT/completion/tviewer.bash"
    done
    assert_equal "$(readlink -e tv/share/man/man3/{slog2_write,TRACE_Open,MPE_Log_event}.3 | sed 's,.*/,,')" \
        "$(printf '%s.3\n' slog2 trace_API mpe_log)"
    assert_equal "$(find tv ! -type l ! -perm 644 ! -perm 755)" ''
}

test_uninstall_removes_all_of_ours_and_nothing_else() {
    local prefix="it's a stage/opt/tv"
    mkdir -p "$prefix"/{bin,share/man}
    touch "$prefix/share/man/index"
    find "$prefix" >expected
    assert_succeeds staged install
    assert_succeeds staged install
    printf '%s\n' "$prefix"/lib{,/libother.so} >>expected
    touch "$prefix/lib/libother.so"
    assert_succeeds staged uninstall
    assert_same_file <(find "$prefix" | sort) <(sort expected)
    run staged uninstall
    assert_contains "$status $stderr" '2 uninstall: '
}

run_tests "$@"
