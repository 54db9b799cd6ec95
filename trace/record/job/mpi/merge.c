/* The ranks form a tree. Each merges its own records with those of its children as they arrive, and
 * passes them to its parent; rank 0 writes. After a fault the records still flow, so that nobody is
 * left waiting. */
#include "trace/record/job/merge.h"

#include <math.h>
#include <stdlib.h>

#include "common/bounds.h"
#include "trace/record/job/merged_log.h"
#include "trace/record/job/mpi/channel.h"
#include "trace/record/job/team.h"
#include "trace/record/job/uniter.h"

enum { MOST_CHILDREN = 3 };

struct source {
    struct channel *child; /* NULL for the process's own records */
    struct comm_map comms;
    struct clog2_record head;
    bool has_head;
};

struct node {
    struct own_records *own;
    struct channel children[MOST_CHILDREN];
    struct source sources[MOST_CHILDREN + 1]; /* the process's own comes first */
    int child_count;
    struct uniter uniter;
    bool is_root;
    struct channel parent;
    struct merged_log log;
};

static bool lack_memory(struct error *err)
{
    return error_set(err, "rank %d has no memory to merge the log", team_rank());
}

static bool open_node(struct node *node, const struct merge *merge, struct error *err)
{
    size_t chunk = merge->buffer_size;
    uniter_start(&node->uniter, &merge->world);
    int64_t first = (int64_t)team_rank() * MOST_CHILDREN + 1;
    while (node->child_count < MOST_CHILDREN && first + node->child_count < team_size()) {
        int i = node->child_count++;
        node->sources[i + 1].child = &node->children[i];
        if (!channel_open(&node->children[i], (int)first + i, chunk))
            return lack_memory(err);
    }
    if (node->is_root)
        return merged_log_open(&node->log, merge, err);
    return channel_open(&node->parent, (team_rank() - 1) / MOST_CHILDREN, chunk) ||
           lack_memory(err);
}

static void close_node(struct node *node)
{
    for (int i = 0; i < node->child_count; i++)
        channel_close(&node->children[i]);
    for (int i = 0; i <= node->child_count; i++)
        free(node->sources[i].comms.ids);
    uniter_free(&node->uniter);
    channel_close(&node->parent);
    merged_log_close(&node->log);
}

CLOG2_INLINE bool advance(struct node *node, struct source *source)
{
    return source->child ? channel_get(source->child, &source->head)
                         : own_records_next(node->own, &source->head);
}

/* The source with the earliest record, or NULL, and the time of the earliest of the others. */
static struct source *find_earliest(struct node *node, double *until)
{
    struct source *earliest = NULL;
    *until = INFINITY;
    for (int i = 0; i <= node->child_count; i++) {
        struct source *source = &node->sources[i];
        if (!source->has_head)
            continue;
        if (earliest)
            *until = min_double(*until, max_double(source->head.time, earliest->head.time));
        if (!earliest || source->head.time < earliest->head.time)
            earliest = source;
    }
    return earliest;
}

/* `comm` is the ID that the source has for the communicator of its head, a bare event. */
static void pass_run_on(struct node *node, struct source *source, int32_t comm, double until)
{
    struct bare_run run = {
        .comm = comm,
        .new_comm = source->head.comm,
        .until = until,
        .room = node->is_root ? &node->log.writer.room : &node->parent.span,
        .allowed = node->is_root ? &node->log.recent : NULL,
    };
    if (source->child)
        bare_run_copy(&run, &source->child->span);
    else
        own_records_copy_run(node->own, run);
}

static void pass_on(struct node *node, struct source *source, double until)
{
    struct clog2_record *record = &source->head;
    do {
        int32_t comm = record->comm;
        if (!uniter_take(&node->uniter, &source->comms, record))
            continue;
        if (node->is_root)
            merged_log_add(&node->log, record);
        else
            channel_put(&node->parent, record);
        if (record->type == CLOG2_BARE)
            pass_run_on(node, source, comm, until);
    } while ((source->has_head = advance(node, source)) && record->time <= until);
}

static bool pass_all_on(struct node *node, struct error *err)
{
    for (int i = 0; i < node->child_count; i++)
        channel_listen(&node->children[i]);
    if (!node->is_root)
        channel_begin(&node->parent);
    for (int i = 0; i <= node->child_count; i++)
        node->sources[i].has_head = advance(node, &node->sources[i]);
    double until;
    for (struct source *source; (source = find_earliest(node, &until));)
        pass_on(node, source, until);
    if (!node->is_root)
        channel_finish(&node->parent);
    return !node->uniter.has_failed || lack_memory(err);
}

bool merge_records(const struct merge *merge, struct own_records *own, struct error *err)
{
    struct node node = {.own = own, .is_root = team_rank() == 0};
    bool ok =
        team_agree(open_node(&node, merge, err), err) && team_agree(pass_all_on(&node, err), err) &&
        team_agree(!node.is_root || merged_log_commit(&node.log, &node.uniter.comms, err), err);
    close_node(&node);
    return ok;
}
