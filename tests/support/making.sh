# shellcheck shell=bash
# Running the project's make in a test, without changing $BUILD. Source it after lib.sh.
. "$ROOT/tests/support/recording.sh"

project_make() {
    env -u MAKEFLAGS -u MAKELEVEL make -C "$ROOT" --no-print-directory "$@"
}

# For targets that only read what was built.
make_from_build() {
    project_make BUILD="$BUILD" --old-file=all "$@"
}

# Fills ./build with the objects that `make` keeps up to date in $BUILD, so that relink has only to link.
borrow_objects() {
    local copy=$PWD/build
    mkdir "$copy"
    (cd "$BUILD" && find obj pic nompi -name '*.o' ! -path 'obj/tests/*' ! -path 'obj/packaging/*' \
        -exec cp --parents -t "$copy" {} +)
}

relink() {
    project_make BUILD="$PWD/build" --old-file="$PWD/build/settings" \
        CFLAGS="-O0 $SANITIZER_FLAGS" LDFLAGS="${LDFLAGS:-} -s ${INSTRUMENTATION[*]}" "$@"
}
