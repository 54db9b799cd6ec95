/* Makes a wrapper of each row of calls.def. */
#include "trace/record/wrappers/interpose.h"
#include "trace/record/wrappers/shapes.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)

/* EACH(f, (a, b), (c, d)) is f(a, b), f(c, d). */
#define EACH(f, ...) FOURTEENTH(__VA_ARGS__, EACH13, EACH12, EACH11, EACH10, EACH9, EACH8, EACH7,  \
                                EACH6, EACH5, EACH4, EACH3, EACH2, EACH1, )(f, __VA_ARGS__)
#define FOURTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, ...) n
#define EACH1(f, pair) f pair
#define EACH2(f, pair, ...) f pair, EACH1(f, __VA_ARGS__)
#define EACH3(f, pair, ...) f pair, EACH2(f, __VA_ARGS__)
#define EACH4(f, pair, ...) f pair, EACH3(f, __VA_ARGS__)
#define EACH5(f, pair, ...) f pair, EACH4(f, __VA_ARGS__)
#define EACH6(f, pair, ...) f pair, EACH5(f, __VA_ARGS__)
#define EACH7(f, pair, ...) f pair, EACH6(f, __VA_ARGS__)
#define EACH8(f, pair, ...) f pair, EACH7(f, __VA_ARGS__)
#define EACH9(f, pair, ...) f pair, EACH8(f, __VA_ARGS__)
#define EACH10(f, pair, ...) f pair, EACH9(f, __VA_ARGS__)
#define EACH11(f, pair, ...) f pair, EACH10(f, __VA_ARGS__)
#define EACH12(f, pair, ...) f pair, EACH11(f, __VA_ARGS__)
#define EACH13(f, pair, ...) f pair, EACH12(f, __VA_ARGS__)
#define PARAMETER(type, name) type name
#define ARGUMENT(type, name) name

#define WRAPPER(symbol, name, shape, ...)                                                          \
    static int wrap_##symbol(EACH(PARAMETER, __VA_ARGS__))                                         \
    {                                                                                              \
        FIND_NEXT(symbol);                                                                         \
        if (!keeps_books())                                                                        \
            return next(EACH(ARGUMENT, __VA_ARGS__));                                              \
        __attribute__((cleanup(call_close)))                                                       \
        struct call call = {.id = ID_##name, .depth = call_depth};                                 \
        int result;                                                                                \
        shape((result = next(EACH(ARGUMENT, __VA_ARGS__))));                                       \
        return result;                                                                             \
    }                                                                                              \
    EXPORT_WRAPPER(symbol);

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#if defined MPICH_NUMVERSION && MPICH_NUMVERSION < 40100000
#define PARTITION_LIST int *
#else
#define PARTITION_LIST const int *
#endif

#define COUNT int
#define OFFSET int
#define CALL(name, ...) WRAPPER(name, name, __VA_ARGS__)
#define COUNTED CALL
#include "trace/record/wrappers/calls.def"

#if MPI_VERSION >= 4
#undef COUNT
#undef OFFSET
#undef CALL
#undef COUNTED
#define COUNT MPI_Count
#define OFFSET MPI_Aint
#define CALL(name, ...)
#define COUNTED(name, ...) WRAPPER(name##_c, name, __VA_ARGS__)
#include "trace/record/wrappers/calls.def"
#endif
