#include "sync/team/nodes.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "sync/team/team.h"

/* Tells files apart across hosts, which number the same shared device differently. */
struct identity {
    int64_t inode, size, changed_seconds, changed_nanoseconds;
};

/* What a process tells the others of its own file. */
struct whereabouts {
    char host[HOST_NAME_MAX + 1];
    char path[];
};

static bool is_pattern(const char *word)
{
    return strpbrk(word, "*?[") && access(word, F_OK) != 0;
}

static int compare_naturally(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

/* Each match ends in a NUL. */
static bool list_matches(const char *pattern, struct blob *list, struct error *err)
{
    glob_t matches;
    if (glob(pattern, GLOB_NOSORT, NULL, &matches) != 0)
        return error_set(err, "%s: no file matches; check the pattern and the directory", pattern);
    qsort(matches.gl_pathv, matches.gl_pathc, sizeof *matches.gl_pathv, compare_naturally);
    for (size_t i = 0; i < matches.gl_pathc; i++)
        list->size += strlen(matches.gl_pathv[i]) + 1;
    char *at = list->bytes = must_allocate(list->size, 1);
    for (size_t i = 0; i < matches.gl_pathc; i++)
        at = stpcpy(at, matches.gl_pathv[i]) + 1;
    globfree(&matches);
    return true;
}

static void deal_matches(struct nodes *nodes, struct blob list)
{
    size_t room = 0;
    const char *end = (const char *)list.bytes + list.size;
    for (const char *path = list.bytes; path < end; path += strlen(path) + 1) {
        int owner = (int)(nodes->count % (size_t)team_size());
        struct node node = {must_copy_text(path), must_copy_text(path), owner,
                            owner == team_rank()};
        must_append(nodes->items, nodes->count, room) = node;
    }
}

static struct blob *gather_whereabouts(const char *path)
{
    size_t size = sizeof(struct whereabouts) + strlen(path) + 1;
    struct whereabouts *mine = must_allocate(size, 1);
    gethostname(mine->host, sizeof mine->host - 1);
    memcpy(mine->path, path, strlen(path) + 1);
    struct blob *all = team_all_gather(mine, size);
    free(mine);
    return all;
}

static char *name_of_own_file(const struct blob *all, int owner)
{
    const struct whereabouts *own = all[owner].bytes;
    if (team_size() == 1)
        return must_copy_text(own->path);
    bool shares_host = false;
    for (int i = 0; i < team_size() && !shares_host; i++) {
        const struct whereabouts *other = all[i].bytes;
        shares_host = i != owner && strcmp(other->host, own->host) == 0;
    }
    return shares_host ? must_format("process %d:%s", owner, own->path)
                       : must_format("%s:%s", own->host, own->path);
}

static void take_own_files(struct nodes *nodes, const char *path)
{
    struct blob *all = gather_whereabouts(path);
    nodes->count = (size_t)team_size();
    nodes->items = must_allocate(nodes->count, sizeof *nodes->items);
    for (int i = 0; i < team_size(); i++) {
        const struct whereabouts *own = all[i].bytes;
        nodes->items[i] =
            (struct node){must_copy_text(own->path), name_of_own_file(all, i), i, i == team_rank()};
    }
    team_free_gathered(all);
}

static bool identify(const struct node *node, struct identity *identity, struct error *err)
{
    struct stat status;
    if (stat(node->path, &status) != 0)
        return error_set(err, "%s: %s%s", node->name, strerror(errno),
                         team_size() > 1 ? "; every node of the job needs its file" : "");
    *identity = (struct identity){(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                                  status.st_ctim.tv_nsec};
    return true;
}

static bool refuse_twins(const struct nodes *nodes, size_t a, size_t b, struct error *err)
{
    return error_set(
        err, "%s and %s are the same file; %s", nodes->items[a].name, nodes->items[b].name,
        nodes->is_pattern ? "narrow the pattern to one file for each node"
                          : "start one process on each node (mpiexec -ppn 1), or name the files "
                            "of a shared directory with a quoted pattern");
}

/* Nodes are dealt in turn, so node i is number i / team_size() of its owner's. */
static bool check_distinct(const struct nodes *nodes, const struct blob *all, struct error *err)
{
    struct key_table seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < nodes->count; i++) {
        const struct identity *owned = all[nodes->items[i].owner].bytes;
        struct identity file = owned[i / (size_t)team_size()];
        struct key key = {
            (uint64_t)file.inode,
            key_pair((int32_t)file.changed_seconds, (int32_t)file.changed_nanoseconds),
            (uint32_t)file.size};
        uint32_t twin = key_table_find_or_put(&seen, key, (uint32_t)i);
        ok = twin == i || refuse_twins(nodes, twin, i, err);
    }
    key_table_free(&seen);
    return ok;
}

static bool check_files(const struct nodes *nodes, struct error *err)
{
    struct identity *mine = must_allocate(nodes->count, sizeof *mine);
    size_t count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < nodes->count; i++)
        if (nodes->items[i].is_mine)
            ok = identify(&nodes->items[i], &mine[count++], err);
    ok = team_agree(ok, err);
    if (ok) {
        struct blob *all = team_all_gather(mine, count * sizeof *mine);
        ok = check_distinct(nodes, all, err);
        team_free_gathered(all);
    }
    free(mine);
    return ok;
}

bool nodes_find(struct nodes *nodes, const char *word, struct error *err)
{
    *nodes = (struct nodes){0};
    struct blob matches = {0};
    bool ok = team_rank() != 0 || !is_pattern(word) || list_matches(word, &matches, err);
    if (!team_agree(ok, err))
        return false;
    struct blob list = team_broadcast(0, matches.bytes, matches.size);
    nodes->is_pattern = list.size > 0;
    if (nodes->is_pattern)
        deal_matches(nodes, list);
    else
        take_own_files(nodes, word);
    free(list.bytes);
    free(matches.bytes);
    return check_files(nodes, err);
}

void nodes_free(struct nodes *nodes)
{
    for (size_t i = 0; i < nodes->count; i++) {
        free(nodes->items[i].path);
        free(nodes->items[i].name);
    }
    free(nodes->items);
    *nodes = (struct nodes){0};
}

bool node_blame(const struct node *node, struct error *err)
{
    struct error cause = *err;
    size_t length = strlen(node->path);
    if (strncmp(cause.text, node->path, length) == 0 && cause.text[length] == ':')
        return error_set(err, "%s%s", node->name, cause.text + length);
    return error_prefix(err, "%s", node->name);
}
