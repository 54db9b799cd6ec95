/* From one name on the command line to the nodes of a job, and the processes that own them. */
#ifndef SYNC_TEAM_NODES_H
#define SYNC_TEAM_NODES_H

#include "trace/etl/msmpi/job.h"

struct node {
    char *path; /* valid on its owner */
    char *name; /* for messages: the path, after "HOST:" or "process N:" if each has its own file */
    int owner;  /* a rank in the team */
    bool is_mine;
};

/* The same on every process, but for `is_mine`. A process may own none. */
struct nodes {
    struct node *items;
    size_t count;
    bool is_pattern;
};

/* Collective, and agreed as by team_agree. A plain name is each process's own file. A pattern's
 * matches on process 0, in natural order, are dealt over the team. Fails if a file is missing or
 * stands for two nodes. It must be freed, even after a failure. */
bool nodes_find(struct nodes *nodes, const char *word, struct error *err);
void nodes_free(struct nodes *nodes);

/* Makes an error start with the node's name, in place of its path if it had that. Always false. */
bool node_blame(const struct node *node, struct error *err);

/* Collective, and agreed. Surveys this process's nodes, up to `record_limit` records each unless
 * that is 0, and builds the whole job, whose nodes are in the same order. The job must be freed,
 * even after a failure. */
bool nodes_build_job(const struct nodes *nodes, int64_t record_limit, struct msmpi_job *job,
                     struct error *err);

#endif
