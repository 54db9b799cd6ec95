/* A team of one, for a command that links no MPI. */
#include "sync/team/team.h"

#include <stdlib.h>
#include <string.h>

#include "common/command.h"
#include "common/memory.h"

const bool team_has_mpi = false;

bool team_start(struct error *err)
{
    (void)err;
    return true;
}

int team_finish(int status, const struct error *err)
{
    if (status != EXIT_OK)
        command_report("%s", err->text);
    return command_finish(status);
}

int team_rank(void)
{
    return 0;
}

int team_size(void)
{
    return 1;
}

bool team_disband(void)
{
    return true;
}

bool team_agree(bool ok, struct error *err)
{
    (void)err;
    return ok;
}

struct blob team_broadcast(int root, const void *bytes, size_t size)
{
    (void)root;
    struct blob blob = {must_allocate(size + 1, 1), size};
    if (size > 0)
        memcpy(blob.bytes, bytes, size);
    return blob;
}

/* There is nobody to talk to. */

void team_send(int to, const void *bytes, size_t size)
{
    (void)to, (void)bytes, (void)size;
    abort();
}

struct blob team_receive(int from)
{
    (void)from;
    abort();
}

int64_t team_count(int64_t amount)
{
    static int64_t counter;
    counter += amount;
    return counter - amount;
}

void team_attend(void)
{
}
