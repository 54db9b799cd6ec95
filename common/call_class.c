#include "common/call_class.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"

enum { LONGEST_CALL = 63 };

/* Patterns for the lower-case name without its prefix; the first that matches counts. */
static const struct {
    const char *pattern;
    enum call_class class;
} calls[] = {
    {"file_*", CALL_IO},
    {"@(test?(all|any|some)|i?(m)probe|win_test|parrived|request_?(get_)status)", CALL_POLL},
    {"p@(send_init|recv_init|ready?(_range|_list))", CALL_POINT_TO_POINT},
    {"?(i)?(b|r|s)send?(_init)", CALL_POINT_TO_POINT},
    {"?(i)@(?(m)recv?(_init)|sendrecv?(_replace))", CALL_POINT_TO_POINT},
    {"@(wait?(all|any|some)|?(m)probe|start?(all))", CALL_POINT_TO_POINT},
    {"?(i)@(barrier|bcast|?(ex)scan|?(all)reduce|reduce_scatter?(_block))?(_init)",
     CALL_COLLECTIVE},
    {"?(i)?(neighbor_)@(?(all)gather|scatter|alltoall)?(v|w)?(_init)", CALL_COLLECTIVE},
};

const char *call_short_name(const char *name)
{
    return strncasecmp(name, "MPI_", 4) == 0 && name[4] != '\0' ? name + 4 : name;
}

enum call_class call_class_of(const char *name)
{
    name += strspn(name, " ");
    if (strncmp(name, "CLOG_", 5) == 0)
        return CALL_LOGGING;
    if (fnmatch("MPE_*_waited", name, 0) == 0)
        return CALL_POINT_TO_POINT;

    const char *call = call_short_name(name);
    bool prefixed = call != name;
    char lower[LONGEST_CALL + 1];
    size_t length = 0;
    for (; length < LONGEST_CALL && (isalnum((unsigned char)call[length]) || call[length] == '_');
         length++) {
        /* A user's "Send" or "wait" may be anything; only MPE wrote bare names, in capitals. */
        if (!prefixed && islower((unsigned char)call[length]))
            return CALL_NONE;
        lower[length] = (char)tolower((unsigned char)call[length]);
    }
    lower[length] = '\0';
    if (!prefixed && call[length + strspn(call + length, " ")] != '\0')
        return CALL_NONE;
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (fnmatch(calls[i].pattern, lower, FNM_EXTMATCH) == 0)
            return calls[i].class;
    return prefixed ? CALL_OTHER : CALL_NONE;
}

bool is_one_sided(const char *name)
{
    return fnmatch("@(win_*|?(r)@(put|get|?(get_)accumulate)|fetch_and_op|compare_and_swap)",
                   call_short_name(name), FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

/* TAU's "()" and spaces, and what the converter adds to the name of a call. */
static bool is_mere_ending(const char *rest)
{
    rest += strspn(rest, "() ");
    return *rest == '\0' || strcmp(rest, "polling)") == 0 || strcmp(rest, "unfinished)") == 0;
}

bool name_matches(const char *name, const char *pattern)
{
    /* A name with brackets is no pattern of itself. */
    const char *const spellings[] = {name, call_short_name(name)};
    size_t length = strlen(pattern);
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (fnmatch(pattern, spellings[i], FNM_CASEFOLD) == 0 ||
            (strncasecmp(spellings[i], pattern, length) == 0 &&
             is_mere_ending(spellings[i] + length)))
            return true;
    return false;
}
