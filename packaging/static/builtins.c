/* Lets the static viewer do without the locale files and terminfo of the machine that it is copied
 * to. Those may be missing, and glibc reads only the locale files of its own version. */
#include <langinfo.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "common/memory.h"
#include "packaging/static/tables.h"

/* The linker's --wrap sends each call of the C library's function here. */
const char *builtin_setlocale(int category, const char *name) __asm__("__wrap_setlocale");
const char *builtin_langinfo(nl_item item) __asm__("__wrap_nl_langinfo");
int builtin_wcwidth(wchar_t code) __asm__("__wrap_wcwidth");
const char *libc_langinfo(nl_item item) __asm__("__real_nl_langinfo");

static bool is_utf8;

static bool environment_names_utf8(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale)
            return strcasestr(locale, "UTF-8") || strcasestr(locale, "UTF8");
    }
    return false;
}

/* The user's own descriptions go before ours, and the machine's after. */
static void offer_description(const char *description)
{
    const char *own = getenv("TERMINFO_DIRS");
    char *list = must_format("%s%s%s", own ? own : "", own ? ":" : "", description);
    if (setenv("TERMINFO_DIRS", list, 1) != 0)
        out_of_memory();
    free(list);
}

__attribute__((constructor)) static void prepare(void)
{
    is_utf8 = environment_names_utf8();
    const char *type = getenv("TERM");
    for (const struct known_terminal *known = known_terminals; type && known->name; known++)
        if (strcmp(known->name, type) == 0)
            offer_description(known->description);
}

const char *builtin_setlocale(int category, const char *name)
{
    (void)category;
    (void)name;
    return "C";
}

const char *builtin_langinfo(nl_item item)
{
    return item == CODESET && is_utf8 ? "UTF-8" : libc_langinfo(item);
}

int builtin_wcwidth(wchar_t code)
{
    if (code >= ' ' && code <= '~')
        return 1;
    if (!is_utf8)
        return code == 0 ? 0 : -1;
    size_t low = 0;
    for (size_t high = width_run_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (width_runs[middle].first <= (int32_t)code)
            low = middle;
        else
            high = middle;
    }
    return width_runs[low].width;
}
