/* A team of one, which has nobody to tell and agrees with itself. */
#include "trace/record/job/team.h"

#include <string.h>

bool team_start(struct error *err)
{
    (void)err;
    return true;
}

void team_end(void)
{
}

int team_rank(void)
{
    return 0;
}

int team_size(void)
{
    return 1;
}

bool team_was_spawned(void)
{
    return false;
}

void team_broadcast(int root, void *bytes, size_t size)
{
    (void)root;
    (void)bytes;
    (void)size;
}

void team_gather(const void *own, size_t size, void *all)
{
    memcpy(all, own, size);
}

int team_least(int value)
{
    return value;
}

int team_sum(int value)
{
    return value;
}
