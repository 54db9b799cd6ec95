#include "trace/record/comms.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#include "common/store.h"
#include "trace/clog2/comms.h"
#include "trace/record/session.h"

static struct log_comm self = {.id = 1, .facts.event = CLOG2_SELF_CREATE};
static struct log_comm world = {.id = 0, .facts.event = CLOG2_WORLD_CREATE, .next = &self};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct log_comm *newest = &self;
static int32_t id_count = 2;

const struct log_comm *recorder_world(void)
{
    return &world;
}

const struct log_comm *recorder_self(void)
{
    return &self;
}

/* The number is random because hosts may differ only after the bytes that a gid holds. */
struct clog2_gid recorder_new_gid(void)
{
    static atomic_uint serial;
    struct shield shield = shield_raise();
    uint32_t number;
    if (getrandom(&number, sizeof number, GRND_NONBLOCK) != sizeof number)
        number = (uint32_t)getpid() * 0x9e3779b1U + serial++;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    struct clog2_gid gid = {
        .time = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec,
        .random = (int32_t)(number & INT32_MAX),
    };
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    memcpy(gid.host, host, strnlen(host, sizeof gid.host));
    shield_lower(shield);
    return gid;
}

void comms_start(struct clog2_gid world_gid)
{
    world.facts.gid = world_gid;
    world.facts.rank = session.world_rank;
    self.facts.gid = recorder_new_gid();
}

const struct log_comm *comms_add(const struct log_comm_facts *facts)
{
    struct log_comm *comm = malloc(sizeof *comm);
    if (!comm)
        return NULL;
    pthread_mutex_lock(&lock);
    *comm = (struct log_comm){.id = id_count, .facts = *facts};
    id_count += facts->event == CLOG2_INTER_CREATE ? MOST_COMM_RECORDS : 1;
    newest = newest->next = comm;
    pthread_mutex_unlock(&lock);
    return comm;
}

static struct clog2_record creation(int32_t event, int32_t id, int32_t rank, struct clog2_gid gid)
{
    return (struct clog2_record){
        .type = CLOG2_COMM,
        .created = {event, id, rank, session.world_rank, gid},
    };
}

int comm_records(const struct log_comm *comm, struct clog2_record records[MOST_COMM_RECORDS])
{
    const struct log_comm_facts *facts = &comm->facts;
    records[0] = creation((int32_t)facts->event, comm->id, facts->rank, facts->gid);
    if (facts->event != CLOG2_INTER_CREATE)
        return 1;
    records[1] = creation(CLOG2_LOCAL_GROUP, comm->id + 1, facts->rank, facts->local_group);
    /* Readers take the rank for a line. No group has this one, and -1 would be another's line. */
    records[2] = creation(CLOG2_REMOTE_GROUP, comm->id + 2, session.preamble.world_size - 1,
                          facts->remote_group);
    records[2].created.world_rank = -1;
    return MOST_COMM_RECORDS;
}

static uint8_t *store_entry(uint8_t *at, const struct clog2_gid *gid, int32_t id,
                            enum clog2_comm_kind kind)
{
    return clog2_encode_comm(at, &(struct clog2_comm){*gid, id, kind});
}

static uint8_t *store_entries(uint8_t *at, const struct log_comm *comm)
{
    const struct log_comm_facts *facts = &comm->facts;
    if (facts->event != CLOG2_INTER_CREATE)
        return store_entry(at, &facts->gid, comm->id, CLOG2_KIND_INTRA);
    at = store_entry(at, &facts->gid, comm->id, CLOG2_KIND_INTER);
    at = store_entry(at, &facts->local_group, comm->id + 1, CLOG2_KIND_LOCAL);
    return store_entry(at, &facts->remote_group, comm->id + 2, CLOG2_KIND_REMOTE);
}

uint8_t *comms_encode_table(size_t *size)
{
    pthread_mutex_lock(&lock);
    *size = sizeof id_count + (size_t)id_count * CLOG2_COMM_ENTRY_SIZE;
    uint8_t *table = malloc(*size);
    uint8_t *at = table ? store_i32(table, id_count) : NULL;
    for (const struct log_comm *comm = &world; at && comm; comm = comm->next)
        at = store_entries(at, comm);
    pthread_mutex_unlock(&lock);
    return table;
}
