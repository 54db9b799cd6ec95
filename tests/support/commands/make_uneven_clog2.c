/* make_uneven_clog2 SHAPE COUNT OUT.clog2
 *
 * Makes a merged CLOG2 log of 16 ranks that is as uneven as a trace gets:
 *
 *     burst      COUNT calls in one millisecond of an hour's run
 *     flight     COUNT messages, all sent before any is received
 *     deep       COUNT states, in recursions 1,000 deep
 *     lopsided   COUNT calls on one rank, and a thousandth as many on each other */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/command.h"
#include "common/memory.h"
#include "trace/clog2/writer.h"

enum { RANKS = 16, DEPTH = 1000, BUSY_RANK = 5, BUSY_SHARE = 1000, MESSAGE_BYTES = 512 };
enum state { COMPUTE, RECURSE, ISEND, RECV, COMM_RANK, STATES };

static const struct {
    const char *name, *color;
} states[STATES] = {{"compute", "ForestGreen"},
                    {"recurse", "gold"},
                    {"MPI_Isend", "SkyBlue"},
                    {"MPI_Recv", "OrangeRed"},
                    {"MPI_Comm_rank", "white"}};

static struct clog2_writer writer;
static struct error err;
static double now;

static void require(bool condition)
{
    if (!condition) {
        command_report("%s", err.text);
        exit(EXIT_FAILED);
    }
}

static void add(struct clog2_record record)
{
    record.time = now;
    require(clog2_writer_add(&writer, &record, &err));
}

static int32_t start_event(enum state state)
{
    return writer.preamble.user_event_start + 2 * (int32_t)state;
}

static void stamp_ranks(int first, int count, int32_t event, double then_wait)
{
    for (int rank = first; rank < first + count; rank++)
        add((struct clog2_record){.type = CLOG2_BARE, .rank = rank, .event = event});
    now += then_wait;
}

/* The ranks spend nine tenths of the time in the state. */
static void call(int first, int count, enum state state, double seconds)
{
    stamp_ranks(first, count, start_event(state), 0.9 * seconds);
    stamp_ranks(first, count, start_event(state) + 1, 0.1 * seconds);
}

/* Each rank sends to the next, or receives from the one before. */
static void pass_messages(enum state state)
{
    stamp_ranks(0, RANKS, start_event(state), 1e-6);
    for (int rank = 0; rank < RANKS; rank++)
        add((struct clog2_record){
            .type = CLOG2_MESSAGE,
            .rank = rank,
            .message = {.event = state == ISEND ? CLOG2_SEND : CLOG2_RECEIVE,
                        .rank = (rank + (state == ISEND ? 1 : RANKS - 1)) % RANKS,
                        .size = MESSAGE_BYTES}});
    now += 1e-6;
    stamp_ranks(0, RANKS, start_event(state) + 1, 1e-6);
}

static void make_burst(long count)
{
    enum { HOUR = 3600 };
    for (int second = 0; second < HOUR; second++) {
        for (long i = 0; second == HOUR / 2 && i < count; i += RANKS)
            call(0, RANKS, COMM_RANK, 1e-3 * RANKS / (double)count);
        call(0, RANKS, COMPUTE, 1);
    }
}

static void make_flight(long count)
{
    for (long i = 0; i < count; i += RANKS)
        pass_messages(ISEND);
    call(0, RANKS, COMPUTE, 0.01);
    for (long i = 0; i < count; i += RANKS)
        pass_messages(RECV);
}

static void make_deep(long count)
{
    for (long i = 0; i < count; i += (long)RANKS * DEPTH) {
        for (int level = 1; level < DEPTH; level++)
            stamp_ranks(0, RANKS, start_event(RECURSE), 1e-6);
        call(0, RANKS, COMPUTE, 1e-3);
        for (int level = 1; level < DEPTH; level++)
            stamp_ranks(0, RANKS, start_event(RECURSE) + 1, 1e-6);
    }
}

static void make_lopsided(long count)
{
    for (long i = 0; i < count; i += BUSY_SHARE) {
        stamp_ranks(0, RANKS, start_event(COMPUTE), 1e-6);
        for (int j = 0; j < BUSY_SHARE; j++)
            call(BUSY_RANK, 1, COMM_RANK, 1e-6);
        stamp_ranks(0, RANKS, start_event(COMPUTE) + 1, 1e-6);
    }
}

static void create_world(struct clog2_comms *comms)
{
    for (int32_t rank = 0; rank < RANKS; rank++) {
        bool added;
        struct clog2_record record = {
            .type = CLOG2_COMM,
            .rank = rank,
            .created = {CLOG2_WORLD_CREATE, 0, rank, rank, {.host = "simulated"}}};
        require(clog2_comms_learn(comms, &record, &added));
        add(record);
    }
}

static void define_states(void)
{
    for (enum state state = 0; state < STATES; state++) {
        struct clog2_definition definition = {(int32_t)state, start_event(state),
                                              start_event(state) + 1, .format = ""};
        snprintf(definition.name, sizeof definition.name, "%s", states[state].name);
        snprintf(definition.color, sizeof definition.color, "%s", states[state].color);
        add((struct clog2_record){.type = CLOG2_STATE_DEFINITION, .definition = definition});
    }
}

static void write_log(const char *path, void (*make)(long), long count)
{
    struct clog2_preamble preamble = clog2_usual_preamble();
    preamble.world_size = RANKS;
    preamble.user_state_count = STATES;
    struct output_file file;
    struct clog2_comms comms = {0};
    require(output_file_open(&file, path, &err) &&
            clog2_writer_open(&writer, &file, &preamble, &err));
    create_world(&comms);
    make(count);
    define_states();
    require(clog2_writer_finish(&writer, &comms, &err) && output_file_commit(&file, &err));
    clog2_writer_close(&writer);
    clog2_comms_free(&comms);
    output_file_close(&file);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*make)(long count);
    } shapes[] = {{"burst", make_burst},
                  {"flight", make_flight},
                  {"deep", make_deep},
                  {"lopsided", make_lopsided}};
    long count = argc == 4 ? strtol(argv[2], NULL, 10) : 0;
    for (size_t i = 0; count > 0 && i < COUNT_OF(shapes); i++)
        if (strcmp(argv[1], shapes[i].name) == 0) {
            write_log(argv[3], shapes[i].make, count);
            return EXIT_OK;
        }
    fputs("usage: make_uneven_clog2 burst|flight|deep|lopsided COUNT OUT.clog2\n", stderr);
    return EXIT_USAGE;
}
