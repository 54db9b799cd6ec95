/* `make coverage` puts this before every file. Tests stand in for a full disk with `ulimit -Sf`,
 * which would also cut off the counts that gcov writes after the last destructor. */
#ifndef TESTS_SUPPORT_ROOM_FOR_COUNTS_H
#define TESTS_SUPPORT_ROOM_FOR_COUNTS_H

#include <sys/resource.h>

__attribute__((destructor)) static void make_room_for_counts(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < limit.rlim_max)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

#endif
