#include "trace/record/job/host_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/output_file.h"
#include "trace/record/job/team.h"

#define SUFFIX ".pnm"

struct host {
    char name[HOST_NAME_MAX + 1];
};

static bool write_hosts(const char *path, const struct host *hosts, struct error *err)
{
    struct output_file file;
    bool ok = output_file_open(&file, path, err);
    int64_t offset = 0;
    for (int rank = 0; ok && rank < team_size(); rank++) {
        char line[sizeof *hosts + 32];
        int size = snprintf(line, sizeof line, "Rank %d : %s\n", rank, hosts[rank].name);
        ok = output_file_write(&file, offset, line, (size_t)size, err);
        offset += size;
    }
    ok = ok && output_file_commit(&file, err);
    output_file_close(&file);
    return ok;
}

bool host_list_write(const struct log_name *log, struct error *err)
{
    struct host own = {""};
    gethostname(own.name, sizeof own.name - 1);
    struct host *hosts = team_rank() == 0 ? calloc((size_t)team_size(), sizeof *hosts) : NULL;
    bool ok = team_agree(team_rank() != 0 || hosts || error_set(err, "out of memory"), err);
    if (ok)
        team_gather(&own, sizeof own, hosts);
    if (ok && hosts) {
        char path[PATH_MAX + sizeof SUFFIX];
        snprintf(path, sizeof path, "%s" SUFFIX, log->path);
        ok = write_hosts(path, hosts, err);
    }
    free(hosts);
    return ok || error_prefix(err, "%s" SUFFIX, log_name_as_typed(log));
}
