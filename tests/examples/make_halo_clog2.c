/* Writes the merged CLOG2 log of a simulated halo exchange, at any rank count and length,
 * and prints the true totals as JSON.
 *
 *   make_halo_clog2 RANKS STEPS OUT.clog2 [SEED [skew]]
 *
 * One step of one rank is 7 states (step > compute, 2 MPI_Irecv, 2 MPI_Isend, MPI_Waitall) and
 * 2 arrows; every tenth step adds an MPI_Allreduce. One rank computes three times as long.
 * With "skew", each rank but 0 stamps its records with its own offset and drifting clock.
 * As in MPE's logs, the state definitions come last.
 */
#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 65536, PREAMBLE = 1024, HEADER = 24, MESSAGE_BYTES = 512 };
enum { END_LOG = 0, END_BLOCK = 1, STATE_DEF = 2, BARE = 5, MESSAGE = 7, COMM = 9 };
enum { SEND = -101, RECV = -102 };
enum { STEP, COMPUTE, IRECV, ISEND, WAITALL, ALLREDUCE, STATES };

static const struct {
    const char *name, *color;
    int id;
} states[STATES] = {
    {"step", "gray40", 300},      {"compute", "ForestGreen", 301},   {"MPI_Irecv", "PaleGreen", 70},
    {"MPI_Isend", "SkyBlue", 72}, {"MPI_Waitall", "OrangeRed", 106}, {"MPI_Allreduce", "purple", 2},
};

struct record {
    double time;
    long order;
    int rank, event, peer, tag;
};

struct rank {
    double now, offset, drift, send_call[2], sent[2], step_start;
};

static FILE *out;
static unsigned char block[BLOCK];
static size_t used, pending_count, pending_room;
static struct record *pending;
static struct rank *ranks;
static long calls[STATES], records;
static double seconds[STATES], late_sender, collective_wait, last_stamp;
static uint64_t random_state;

static double uniform(void)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (double)(random_state >> 11) / (double)(1ULL << 53);
}

static void put_int(int32_t value)
{
    uint32_t big = htobe32((uint32_t)value);
    memcpy(block + used, &big, 4);
    used += 4;
}

static void put_text(const char *text, size_t width)
{
    memcpy(block + used, text, strnlen(text, width));
    used += width;
}

static void put_header(double time, int rank, int type)
{
    uint64_t bits;
    memcpy(&bits, &time, 8);
    put_int((int32_t)(bits >> 32));
    put_int((int32_t)bits);
    put_int(0);
    put_int(rank);
    put_int(0);
    put_int(type);
}

static void end_block(double time, int type)
{
    put_header(time, 0, type);
    fwrite(block, BLOCK, 1, out);
    memset(block, 0, BLOCK);
    used = 0;
}

static void begin_record(double time, int rank, int type, size_t body)
{
    if (used + HEADER + body + HEADER > BLOCK)
        end_block(time, END_BLOCK);
    put_header(time, rank, type);
}

static double local_time(int rank, double time)
{
    return ranks[rank].offset + time * (1 + ranks[rank].drift);
}

static void note(int rank, double time, int event, int peer, int tag)
{
    if (pending_count == pending_room) {
        pending_room = 2 * pending_room + 1024;
        pending = realloc(pending, pending_room * sizeof *pending);
        if (!pending)
            exit(1);
    }
    pending[pending_count++] =
        (struct record){local_time(rank, time), records++, rank, event, peer, tag};
}

static void enter(int rank, int state)
{
    note(rank, ranks[rank].now, 2 * states[state].id, 0, 0);
}

static void leave(int rank, int state, double start, double end)
{
    note(rank, end, 2 * states[state].id + 1, 0, 0);
    calls[state]++;
    seconds[state] += end - start;
    ranks[rank].now = end + 2e-7;
}

static void spend(int rank, int state, double duration)
{
    enter(rank, state);
    leave(rank, state, ranks[rank].now, ranks[rank].now + duration);
}

static int by_time(const void *left, const void *right)
{
    const struct record *a = left;
    const struct record *b = right;
    if (a->time != b->time)
        return a->time > b->time ? 1 : -1;
    return a->order > b->order ? 1 : -1;
}

static void write_records_before(double limit)
{
    size_t done = 0;
    qsort(pending, pending_count, sizeof *pending, by_time);
    for (; done < pending_count && pending[done].time < limit; done++) {
        const struct record *r = &pending[done];
        int is_message = r->event < 0;
        begin_record(r->time, r->rank, is_message ? MESSAGE : BARE, is_message ? 24 : 8);
        put_int(r->event);
        put_int(0);
        if (is_message) {
            put_int(r->peer);
            put_int(r->tag);
            put_int(MESSAGE_BYTES);
            put_int(0);
        }
    }
    pending_count -= done;
    memmove(pending, pending + done, pending_count * sizeof *pending);
}

static void write_preamble(int size, long table_offset)
{
    char text[PREAMBLE] = {0};
    int length =
        snprintf(text, sizeof text,
                 "CLOG-02.44|is_big_endian=|TRUE |is_finalzed=|TRUE |block_size=|%d|"
                 "num_buffered_blocks=|128|max_comm_world_size=|%d|max_thread_count=|1|"
                 "known_eventID_start=|0|user_eventID_start=|600|known_solo_eventID_start=|-10|"
                 "user_solo_eventID_start=|5000|known_stateID_count=|300|user_stateID_count=|2|"
                 "known_solo_eventID_count=|0|user_solo_eventID_count=|0|"
                 "commtable_fptr=|%ld|1073741824|%ld|",
                 BLOCK, size, table_offset >> 30, table_offset & ((1 << 30) - 1));
    for (int i = 0; i < length; i++)
        if (text[i] == '|')
            text[i] = 0;
    fseek(out, 0, SEEK_SET);
    fwrite(text, PREAMBLE, 1, out);
}

static void put_world_uuid(void)
{
    used += 12;
    put_text("simulated", 20);
}

static void write_ending(int size, double time)
{
    for (int s = 0; s < STATES; s++) {
        begin_record(time, 0, STATE_DEF, 112);
        put_int(states[s].id);
        put_int(2 * states[s].id);
        put_int(2 * states[s].id + 1);
        put_int(0);
        put_text(states[s].color, 24);
        put_text(states[s].name, 32);
        put_text("", 40);
    }
    end_block(1e8, END_LOG);
    long table_offset = ftell(out);
    put_int(1);
    put_world_uuid();
    put_int(0);
    put_int(1);
    fwrite(block, used, 1, out);
    write_preamble(size, table_offset);
}

static int neighbour(int rank, int side, int size)
{
    return (rank + (side ? size - 1 : 1)) % size;
}

static void post_sends(int rank, int size, int slow)
{
    struct rank *me = &ranks[rank];
    me->step_start = me->now;
    enter(rank, STEP);
    me->now += 2e-7;
    spend(rank, COMPUTE, (rank == slow ? 3e-4 : 1e-4) * (0.9 + 0.2 * uniform()));
    spend(rank, IRECV, 5e-7);
    spend(rank, IRECV, 5e-7);
    for (int side = 0; side < 2; side++) {
        me->send_call[side] = me->now;
        me->sent[side] = me->now + 1e-7;
        enter(rank, ISEND);
        note(rank, me->sent[side], SEND, neighbour(rank, side, size), side + 1);
        leave(rank, ISEND, me->now, me->now + 1e-6);
    }
}

/* Returns how long the rank sat in MPI_Waitall before its last sender began to send. */
static double wait_for_halos(int rank, int size)
{
    double start = ranks[rank].now;
    double end = start + 5e-7;
    double last_call = start;
    enter(rank, WAITALL);
    for (int side = 0; side < 2; side++) {
        int source = neighbour(rank, !side, size);
        double arrival = ranks[source].sent[side] + 2e-6 + 4e-6 * uniform() * uniform();
        end = (arrival > end ? arrival : end) + 1e-7;
        if (ranks[source].send_call[side] > last_call)
            last_call = ranks[source].send_call[side];
        note(rank, end, RECV, source, side + 1);
    }
    leave(rank, WAITALL, start, end + 1e-7);
    return last_call - start;
}

/* Returns how long all ranks together waited for the last one to arrive. */
static double reduce(int size)
{
    double last = 0;
    double waited = 0;
    for (int r = 0; r < size; r++)
        last = ranks[r].now > last ? ranks[r].now : last;
    for (int r = 0; r < size; r++) {
        waited += last - ranks[r].now;
        spend(r, ALLREDUCE, last - ranks[r].now + 1e-5 + 2e-6 * uniform());
    }
    return waited;
}

static void start_ranks(int size, bool skewed)
{
    for (int r = 0; r < size; r++) {
        ranks[r].now = 1e-3;
        if (skewed && r > 0) {
            ranks[r].offset = 1e-3 * (uniform() - 0.5);
            ranks[r].drift = 1e-4 * (uniform() - 0.5);
        }
        begin_record(0, r, COMM, 48);
        put_int(0);
        put_int(0);
        put_int(r);
        put_int(r);
        put_world_uuid();
    }
}

/* Returns the earliest time stamp that a later step can give. */
static double run_step(long step, int size, int slow)
{
    double earliest = 1e8;
    for (int r = 0; r < size; r++)
        post_sends(r, size, slow);
    for (int r = 0; r < size; r++)
        late_sender += wait_for_halos(r, size);
    if (step % 10 == 0)
        collective_wait += reduce(size);
    for (int r = 0; r < size; r++) {
        leave(r, STEP, ranks[r].step_start, ranks[r].now);
        double stamp = local_time(r, ranks[r].now);
        earliest = stamp < earliest ? stamp : earliest;
        last_stamp = stamp > last_stamp ? stamp : last_stamp;
    }
    return earliest;
}

static void print_totals(int size, int slow, bool skewed)
{
    printf("{\"ranks\": %d, \"slow_rank\": %d, \"messages\": %ld, \"late_sender_s\": %.9f, "
           "\"collective_wait_s\": %.9f,\n \"states\": {",
           size, slow, calls[ISEND], late_sender, collective_wait);
    for (int s = 0; s < STATES; s++)
        printf("%s\"%s\": {\"count\": %ld, \"inclusive_s\": %.9f}", s ? ", " : "", states[s].name,
               calls[s], seconds[s]);
    printf("}");
    if (skewed) {
        printf(",\n \"clocks\": [");
        for (int r = 0; r < size; r++)
            printf("%s{\"offset_s\": %.9g, \"drift\": %.9g}", r ? ", " : "", ranks[r].offset,
                   ranks[r].drift);
        printf("]");
    }
    printf("}\n");
}

int main(int argc, char **argv)
{
    int size = argc > 3 ? (int)strtol(argv[1], NULL, 10) : 0;
    if (size < 2) {
        fprintf(stderr, "usage: make_halo_clog2 RANKS STEPS OUT.clog2 [SEED [skew]]\n");
        return 2;
    }
    ranks = calloc((size_t)size, sizeof *ranks);
    out = fopen(argv[3], "wb");
    if (!ranks || !out) {
        perror(argv[3]);
        return 1;
    }
    long steps = strtol(argv[2], NULL, 10);
    bool skewed = argc > 5;
    random_state = argc > 4 ? strtoull(argv[4], NULL, 10) : 1;
    uniform();
    int slow = (int)(uniform() * size);

    write_preamble(size, 0);
    start_ranks(size, skewed);
    for (long step = 1; step <= steps; step++) {
        double earliest = run_step(step, size, slow);
        write_records_before(step == steps ? 1e8 : earliest);
    }
    write_ending(size, last_stamp);
    print_totals(size, slow, skewed);
    return ferror(out) || fclose(out) != 0;
}
