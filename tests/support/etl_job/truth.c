/* truth.json: what the job really did. main.c describes it. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/etl_job/events.h"

static const char *boolean(bool value)
{
    return value ? "true" : "false";
}

static void print_count(FILE *out, const char *key, int64_t count)
{
    fprintf(out, ", \"%s\": %" PRId64, key, count);
}

static void print_options(FILE *out, const struct options *o)
{
    fprintf(out,
            " \"options\": {\"nodes\": %d, \"ranks_per_node\": %d, \"steps\": %d, \"seed\": %d, "
            "\"windows\": \"6.%d\", \"pointer\": %d, \"net\": \"sock\", \"api_only\": false, ",
            o->nodes, o->ranks_per_node, o->steps, o->seed, o->windows_minor, o->pointer);
    fprintf(out,
            "\"wildcards\": %s, \"blind_wildcards\": %s, \"no_rank_events\": %s, "
            "\"no_packets\": %s, \"chain\": %s, \"one_way\": %s, \"bend_ppm\": %.15g},\n",
            boolean(o->wildcards), boolean(o->blind_wildcards), boolean(o->no_rank_events),
            boolean(o->no_packets), boolean(o->chain), boolean(o->one_way), o->bend_ppm);
}

static void print_node(FILE *out, const struct job *job, int index)
{
    const struct node *node = &job->nodes[index];
    int per_node = job->options.ranks_per_node;
    fprintf(out, "  {\"node\": %d, \"file\": \"node%d/job.etl\", \"ranks\": [", index, index);
    for (int i = 0; i < per_node; i++)
        fprintf(out, "%s%d", i > 0 ? ", " : "", index * per_node + i);
    fprintf(out, "], \"offset_s\": %.9f, \"drift_ppm\": %.3f", (double)node->offset / 1e9,
            node->drift_ppm);
    if (node->bend_ppm != 0)
        fprintf(out, ", \"bend_at_s\": %.9f, \"bend_ppm\": %.15g", (double)node->bend_time / 1e9,
                node->bend_ppm);
    print_count(out, "frequency", node->frequency);
    print_count(out, "start_filetime", node->start_filetime);
    print_count(out, "start_raw", node->start_raw);
    print_count(out, "buffer_kb", (int64_t)node->buffer_size / 1024);
    print_count(out, "buffers", node->buffers);
    print_count(out, "events", node->events);
    print_count(out, "mpi_events", node->mpi_events);
    fputs(index + 1 < job->options.nodes ? "},\n" : "}\n", out);
}

static void print_calls(FILE *out, const char *key, const int64_t *calls)
{
    const char *separator = "";
    fprintf(out, ",\n   \"%s\": {", key);
    for (enum call call = 0; call < CALL_COUNT; call++) {
        if (calls[call] > 0) {
            fprintf(out, "%s\"%s\": %" PRId64, separator, call_name(call), calls[call]);
            separator = ", ";
        }
    }
    fputc('}', out);
}

static void print_rank(FILE *out, const struct job *job, const struct rank *rank)
{
    fprintf(out, "  {\"rank\": %d, \"node\": %td, \"pid\": %d", rank->number,
            rank->node - job->nodes, rank->pid);
    print_calls(out, "calls", rank->calls);
    print_calls(out, "calls_without_intra_collective", rank->outer_calls);
    fputs(",\n   \"error_returns\": 0", out);
    print_count(out, "user_sends", rank->sends[USER_TRAFFIC]);
    print_count(out, "user_recvs", rank->receives[USER_TRAFFIC]);
    print_count(out, "collective_sends", rank->sends[COLLECTIVE_TRAFFIC]);
    print_count(out, "collective_recvs", rank->receives[COLLECTIVE_TRAFFIC]);
    print_count(out, "other_internal_sends", rank->sends[OTHER_TRAFFIC]);
    print_count(out, "other_internal_recvs", rank->receives[OTHER_TRAFFIC]);
    fputs(rank->number + 1 < job->size ? "},\n" : "}\n", out);
}

static void print_call_totals(FILE *out, const struct job *job)
{
    int64_t all = 0;
    int64_t outer = 0;
    for (int i = 0; i < job->size; i++) {
        for (enum call call = 0; call < CALL_COUNT; call++) {
            all += job->ranks[i].calls[call];
            outer += job->ranks[i].outer_calls[call];
        }
    }
    fprintf(out, " \"calls_total\": %" PRId64, all);
    print_count(out, "calls_total_without_intra_collective", outer);
}

static void print_user_pairs(FILE *out, const struct job *job)
{
    const char *separator = "";
    for (int from = 0; from < job->size; from++) {
        for (int to = 0; to < job->size; to++) {
            int count = job->ranks[from].links[to].user_messages;
            if (count > 0) {
                fprintf(out, "%s\"%d>%d\": %d", separator, from, to, count);
                separator = ", ";
            }
        }
    }
}

static void print_traffic(FILE *out, const struct job *job)
{
    int64_t sent[TRAFFIC_COUNT] = {0};
    for (int i = 0; i < job->size; i++)
        for (enum traffic traffic = 0; traffic < TRAFFIC_COUNT; traffic++)
            sent[traffic] += job->ranks[i].sends[traffic];
    int64_t outside = sent[USER_TRAFFIC] + sent[OTHER_TRAFFIC];
    fprintf(out, ",\n \"messages\": {\"total\": %" PRId64, outside + sent[COLLECTIVE_TRAFFIC]);
    print_count(out, "user", sent[USER_TRAFFIC]);
    print_count(out, "collective", sent[COLLECTIVE_TRAFFIC]);
    print_count(out, "other_internal", sent[OTHER_TRAFFIC]);
    print_count(out, "without_intra_collective", outside);
    print_count(out, "user_bytes", job->user_bytes);
    print_count(out, "user_wildcard", job->user_wildcard);
    print_count(out, "user_inter_node", job->user_inter_node);
    fputs(",\n  \"user_pairs\": {", out);
    print_user_pairs(out, job);
    fprintf(out, "}},\n \"packets\": {\"total\": %" PRId64, job->packets);
    print_count(out, "inter_node", job->inter_node_packets);
    print_count(out, "reversed_before_sync", job->reversed_packets);
    fputs("}\n", out);
}

bool write_truth(const struct job *job, const char *path, struct error *err)
{
    FILE *out = fopen(path, "w");
    if (out == NULL)
        return error_set(err, "%s", strerror(errno));
    fputs("{\n \"synthetic\": true,\n", out);
    print_options(out, &job->options);
    fprintf(out, " \"world_size\": %d,\n \"epoch_filetime\": %" PRId64 ",\n", job->size,
            EPOCH_FILETIME);
    fprintf(out, " \"duration_s\": %.9f,\n \"nodes\": [\n", (double)job->end / 1e9);
    for (int i = 0; i < job->options.nodes; i++)
        print_node(out, job, i);
    fputs(" ],\n \"ranks\": [\n", out);
    for (int i = 0; i < job->size; i++)
        print_rank(out, job, &job->ranks[i]);
    fputs(" ],\n", out);
    print_call_totals(out, job);
    print_traffic(out, job);
    fputs("}\n", out);
    bool has_failed = ferror(out) != 0;
    if (fclose(out) != 0 || has_failed)
        return error_set(err, "%s", strerror(errno));
    return true;
}
