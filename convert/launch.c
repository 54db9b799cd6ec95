#include "convert/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/command.h"
#include "common/installation.h"
#include "common/memory.h"
#include "sync/team/team.h"

#define TWIN "../lib/traceTOslog2-mpi"

/* What launchers put into the environment. */
static const struct sign {
    const char *rank, *size;
} signs[] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
             {"PMI_RANK", "PMI_SIZE"},
             {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"}};

static const struct sign *find_sign(void)
{
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (getenv(signs[i].rank))
            return &signs[i];
    return NULL;
}

static long number_in(const char *variable, long otherwise)
{
    const char *value = getenv(variable);
    return value ? strtol(value, NULL, 10) : otherwise;
}

/* Whether an entry of the parent's file in /proc starts like that. */
static bool parent_has(const char *file, const char *start)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/%s", (long)getppid(), file);
    FILE *entries = fopen(path, "re");
    if (!entries)
        return false;
    char *entry = NULL;
    size_t room = 0;
    bool has = false;
    while (!has && getdelim(&entry, &room, '\0', entries) > 0)
        has = strncmp(entry, start, strlen(start)) == 0;
    free(entry);
    fclose(entries);
    return has;
}

static bool has_terminal(void)
{
    int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return terminal >= 0 && close(terminal) == 0;
}

/* MPI would wait for ever for the other processes. A script or `time` between mpiexec and this
 * command hands the variables down as well, but has no terminal. */
static bool is_inherited(const struct sign *sign)
{
    long channel = number_in("PMI_FD", -1);
    if (channel >= 0 && fcntl((int)channel, F_GETFD) < 0)
        return true;
    bool has_no_channel = strcmp(sign->rank, "PMI_RANK") == 0 && channel < 0 && !getenv("PMI_PORT");
    return has_no_channel || parent_has("comm", "tviewer\n") ||
           (has_terminal() && parent_has("environ", sign->rank));
}

bool is_launched(void)
{
    const struct sign *sign = find_sign();
    return sign && !is_inherited(sign);
}

bool launch_twin(char **argv)
{
    const struct sign *sign = find_sign();
    if (team_has_mpi || !sign || number_in(sign->size, 2) < 2 || is_inherited(sign))
        return true;
    char *twin = installed_file(TWIN);
    execv(twin, argv);
    bool is_first = number_in(sign->rank, 0) == 0;
    if (is_first)
        command_report("warning: one process works alone, as when built without MPI: %s: %s", twin,
                       strerror(errno));
    free(twin);
    return is_first;
}
