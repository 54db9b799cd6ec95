/* Reads an MS-MPI job node by node and prints what it holds, in the terms of truth.json.
 *
 *     msmpi_tally all|skip EPOCH [FILE OFFSET DRIFT_PPM]...
 *
 * The clocks are the true ones, which show whether any receive is stamped before its send. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "trace/etl/header.h"
#include "trace/etl/msmpi/job.h"
#include "trace/etl/msmpi/manifest.h"
#include "trace/message_matcher.h"

enum { FIRST_NODE_ARGUMENT = 3, NODE_ARGUMENTS = 3 };

struct tally {
    struct msmpi_job job;
    struct message_matcher messages, packets;
    double offset, rate; /* of the current node */
};

/* Each line is a key and an amount, for the caller to add up. */
static void match(struct tally *tally, struct message_matcher *matcher, struct endpoint own,
                  struct event event)
{
    struct matched_message message;
    event.time = (event.time - tally->offset) / tally->rate;
    if (!message_match(matcher, own, &event, &message))
        return;
    if (message.receive_time < message.send_time - 1e-6)
        puts("backward 1");
    if (matcher == &tally->packets)
        puts("packets 1");
}

static void tally_event(struct tally *tally, const struct definitions *definitions,
                        struct event event)
{
    const struct line_definition *line = &definitions->lines[event.line];
    if (event.kind == EVENT_ENTER || event.kind == EVENT_LEAVE) {
        printf("%s:%d:%s 1\n", event.kind == EVENT_ENTER ? "enter" : "leave", line->world_rank,
               definitions->categories[event.category].name);
    } else if (event.kind == EVENT_PACKET_SEND || event.kind == EVENT_PACKET_RECEIVE) {
        event.kind = event.kind == EVENT_PACKET_SEND ? EVENT_SEND : EVENT_RECEIVE;
        match(tally, &tally->packets, line->endpoint, event);
    } else if (event.kind == EVENT_SEND || event.kind == EVENT_RECEIVE) {
        int32_t peer = tally->job.communicators[event.peer.communicator].members[event.peer.rank];
        bool sends = event.kind == EVENT_SEND;
        const char *end = sends ? "send" : "receive";
        if (is_library_tag(event.tag))
            printf("internal_%s:%d 1\n", end, line->world_rank);
        else
            printf("%s:%d>%d 1\n", end, sends ? line->world_rank : peer,
                   sends ? peer : line->world_rank);
        if (sends && !is_library_tag(event.tag))
            printf("bytes %" PRId64 "\n", event.size);
        match(tally, &tally->messages, line->endpoint, event);
    }
}

static bool tally_node(struct tally *tally, size_t node, struct msmpi_options options,
                       struct error *err)
{
    struct event_log log;
    bool read = msmpi_open_node(&log, &tally->job, node, tally->job.nodes[node].name, options, err);
    struct event event;
    double time = -MOST_SECONDS;
    for (size_t count; read && (read = event_log_read(&log, &event, 1, &count, err)) && count;) {
        if (event.time < time)
            puts("falling 1");
        time = event.time;
        tally_event(tally, &log.definitions, event);
    }
    for (size_t i = 0; i < log.remarks.count; i++)
        fprintf(stderr, "%s: %" PRId64 "\n", log.remarks.items[i].text, log.remarks.items[i].count);
    event_log_close(&log);
    return read;
}

static bool build_job(struct msmpi_job *job, char **arguments, size_t count, struct error *err)
{
    struct msmpi_survey *surveys = must_allocate(count, sizeof *surveys);
    const char **names = must_allocate(count, sizeof *names);
    bool built = true;
    for (size_t i = 0; built && i < count; i++) {
        names[i] = arguments[i * NODE_ARGUMENTS];
        built = msmpi_survey_file(names[i], 0, &surveys[i], &(struct progress){0}, err);
    }
    built = built && msmpi_job_build(job, surveys, names, count, err);
    for (size_t i = 0; i < count; i++)
        free(surveys[i].bytes);
    free(surveys);
    free(names);
    return built;
}

int main(int argc, char **argv)
{
    if (argc < FIRST_NODE_ARGUMENT + NODE_ARGUMENTS)
        return 2;
    struct msmpi_options options = {.skips_inside_collectives = strcmp(argv[1], "skip") == 0};
    char **nodes = argv + FIRST_NODE_ARGUMENT;
    size_t count = (size_t)(argc - FIRST_NODE_ARGUMENT) / NODE_ARGUMENTS;
    struct tally tally = {0};
    struct error err;
    bool read = build_job(&tally.job, nodes, count, &err);
    double shift =
        etl_ticks_between(strtoll(argv[2], NULL, 10), tally.job.epoch) / FILETIME_PER_SECOND;
    for (size_t i = 0; read && i < count; i++) {
        tally.offset = strtod(nodes[i * NODE_ARGUMENTS + 1], NULL) - shift;
        tally.rate = 1 + strtod(nodes[i * NODE_ARGUMENTS + 2], NULL) / 1e6;
        read = tally_node(&tally, i, options, &err);
    }
    printf("unsent %" PRId64 "\n", tally.messages.waiting_receives);
    if (!read)
        fprintf(stderr, "%s\n", err.text);
    message_matcher_free(&tally.messages);
    message_matcher_free(&tally.packets);
    msmpi_job_free(&tally.job);
    return !read;
}
