#include "common/number_list.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool read_number(const char **at, long *number)
{
    *at += strspn(*at, " ");
    if (!isdigit((unsigned char)**at))
        return false;
    char *end;
    *number = strtol(*at, &end, 10);
    *at = end + strspn(end, " ");
    return true;
}

/* Reads one part of the list, and leaves `at` on what follows it. */
static bool read_range(const char **at, long *low, long *high)
{
    if (!read_number(at, low))
        return false;
    *high = *low;
    size_t dash = **at == '-' ? 1 : strncmp(*at, "..", 2) == 0 ? 2 : 0;
    *at += dash;
    if (dash > 0 && !read_number(at, high))
        *high = LONG_MAX;
    return *low <= *high && (**at == ',' || **at == '\0');
}

bool number_list_is_valid(const char *list)
{
    for (long low, high; read_range(&list, &low, &high); list++)
        if (*list == '\0')
            return true;
    return false;
}

bool number_list_contains(const char *list, long number)
{
    for (long low, high; read_range(&list, &low, &high); list += *list == ',')
        if (low <= number && number <= high)
            return true;
    return false;
}

bool check_ranks_option(const char *list, struct error *err)
{
    return number_list_is_valid(list) ||
           error_set(err, "--ranks %s: give numbers and ranges, as in 0-15,32", list);
}
