#include "trace/clog2/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/bounds.h"
#include "common/hash.h"
#include "trace/event.h"

enum { CHUNK_SIZE = 32 * 1024, NO_CALL = -1 };

/* The file */

static int open_part(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

/* -1 if it is gone, or is another run's by now. */
static int reopen(const struct clog2_snapshot *part)
{
    int descriptor = open_part(part->path);
    struct stat status;
    if (descriptor < 0 || (fstat(descriptor, &status) == 0 && status.st_ino == part->status.st_ino))
        return descriptor;
    close(descriptor);
    errno = ESTALE;
    return -1;
}

/* Gives fewer bytes only at the end of the file. */
static bool read_file(const struct clog2_snapshot *part, int64_t offset, uint8_t *bytes,
                      size_t *size, struct error *err)
{
    int descriptor = part->descriptor >= 0 ? part->descriptor : reopen(part);
    ssize_t got = descriptor < 0 ? -1 : 1;
    size_t done = 0;
    while (got > 0 && done < *size &&
           (got = pread(descriptor, bytes + done, *size - done, offset + (int64_t)done)) > 0)
        done += (size_t)got;
    if (got < 0)
        error_format_at(err, offset, "cannot read: %s; if its job has just ended, try again",
                        strerror(errno));
    if (descriptor >= 0 && descriptor != part->descriptor)
        close(descriptor);
    *size = done;
    return got >= 0;
}

static bool read_preamble(struct clog2_snapshot *part, struct error *err)
{
    uint8_t bytes[CLOG2_PREAMBLE_SIZE];
    size_t size = sizeof bytes;
    if (!read_file(part, 0, bytes, &size, err))
        return false;
    if (size < sizeof bytes || bytes[0] == 0)
        return true;
    part->heartbeat = clog2_load_heartbeat(bytes);
    if (!(fabs(part->heartbeat) <= MOST_SECONDS))
        part->heartbeat = 0;
    part->is_begun = clog2_preamble_decode(&part->preamble, bytes, size, err);
    return part->is_begun;
}

bool clog2_snapshot_open(struct clog2_snapshot *part, const char *path, bool stays_open,
                         struct error *err)
{
    *part = (struct clog2_snapshot){.path = path,
                                    .descriptor = open_part(path),
                                    .settled = {CLOG2_PREAMBLE_SIZE, .open_call = NO_CALL}};
    if (part->descriptor < 0 || fstat(part->descriptor, &part->status) != 0)
        return errno == ENOENT || error_set(err, "%s", strerror(errno));
    bool ok = read_preamble(part, err);
    if (!stays_open) {
        close(part->descriptor);
        part->descriptor = -1;
    }
    return ok;
}

void clog2_snapshot_close(struct clog2_snapshot *part)
{
    if (part->descriptor >= 0)
        close(part->descriptor);
    free(part->tail);
    *part = (struct clog2_snapshot){.descriptor = -1};
}

uint64_t clog2_snapshot_digest(const struct clog2_snapshot *part)
{
    uint64_t digest = hash_more(part->has_ended, &part->size, sizeof part->size);
    for (size_t i = 0; i < part->closing_count; i++)
        digest = hash_more(digest, &part->closing[i].time, sizeof part->closing[i].time);
    return hash_more(digest, part->tail, (size_t)(part->size - part->settled.offset));
}

bool clog2_snapshot_read(const struct clog2_snapshot *part, int64_t offset, uint8_t *bytes,
                         size_t size, struct error *err)
{
    int64_t before_tail = part->settled.offset - offset;
    size_t from_file = before_tail < 0               ? 0
                       : before_tail < (int64_t)size ? (size_t)before_tail
                                                     : size;
    size_t got = from_file;
    if (from_file > 0 && !read_file(part, offset, bytes, &got, err))
        return false;
    if (got < from_file)
        return error_at(err, offset, "the part lost records while it was open; open it again");
    if (size > from_file)
        memcpy(bytes + from_file, part->tail + ((int64_t)from_file - before_tail),
               size - from_file);
    return true;
}

/* Walking over the records */

enum step { GOES_ON, NEEDS_BYTES, STOPS };

struct walk {
    struct clog2_snapshot *part;
    double instant;
    struct clog2_place at;
    struct clog2_place kept;         /* after the last record that belongs to the instant */
    struct clog2_place older, newer; /* `older` is the first place, or too far back to change */
    bool is_late;                    /* it only looks for the end of the open call */
};

static struct walk start_walk(struct clog2_snapshot *part, double instant)
{
    struct clog2_place first = part->settled;
    part->has_ended = part->is_damaged = false;
    return (struct walk){part, instant, first, first, first, first, false};
}

static bool is_of_state(const struct walk *walk, const struct clog2_record *record)
{
    if (!clog2_is_event(record))
        return false;
    return (record->event >= 0 && record->event < walk->part->preamble.user_solo_start) ||
           (record->event >= CLOG2_FIRST_OWN_EVENT && record->event < CLOG2_FIRST_FOLD_EVENT);
}

static void keep_place(struct walk *walk)
{
    walk->kept = walk->at;
    if (walk->at.offset - walk->newer.offset >= CLOG2_CHANGING_BYTES) {
        walk->older = walk->newer;
        walk->newer = walk->at;
    }
}

/* MPE starts a state with an even event, and ends it with the next. */
static enum step take_record(struct walk *walk, const struct clog2_record *record)
{
    struct clog2_place *at = &walk->at;
    bool is_state = is_of_state(walk, record);
    bool returns = is_state && at->open_call != NO_CALL && record->event == at->open_call + 1;
    if (record->type == CLOG2_SHIFT && fabs(record->shift) <= MOST_SECONDS)
        at->shift = record->shift;
    if (fabs(record->time) <= MOST_SECONDS)
        at->time = max_double(at->time, record->time);
    walk->is_late |= at->time + at->shift > walk->instant;
    if (walk->is_late && !returns)
        return is_state || at->open_call == NO_CALL ? STOPS : GOES_ON;
    if (is_state)
        at->open_call = record->event % 2 == 0 ? record->event : NO_CALL;
    if (record->type == CLOG2_COMM && record->created.event == CLOG2_WORLD_CREATE)
        walk->part->world = *record;
    keep_place(walk);
    return GOES_ON;
}

static enum step take_step(struct walk *walk, const uint8_t *bytes, size_t held)
{
    struct clog2_snapshot *part = walk->part;
    bool big_endian = part->preamble.is_big_endian;
    if (held < CLOG2_HEADER_SIZE)
        return NEEDS_BYTES;
    int64_t block_size = part->preamble.block_size;
    int64_t in_block = block_size - (walk->at.offset - CLOG2_PREAMBLE_SIZE) % block_size;
    uint32_t type = (uint32_t)clog2_load_i32(bytes + CLOG2_TYPE_AT, big_endian);
    size_t size = type < CLOG2_TYPE_COUNT ? clog2_record_size((enum clog2_type)type) : 0;
    part->is_damaged = size == 0 || (int64_t)size > in_block;
    /* An end record looks like one whose type is yet to be stored, but a table follows it. */
    part->has_ended =
        type == CLOG2_END_OF_LOG && part->preamble.table_offset != 0 && !walk->is_late;
    if (type == CLOG2_END_OF_LOG || part->is_damaged)
        return STOPS;
    if (size > held)
        return NEEDS_BYTES;
    walk->at.offset += type == CLOG2_END_OF_BLOCK ? in_block : (int64_t)size;
    if (type == CLOG2_END_OF_BLOCK)
        return GOES_ON;
    struct clog2_record record;
    clog2_decode(&record, bytes, big_endian);
    return take_record(walk, &record);
}

/* The bytes are those from the walk's place on. */
static enum step walk_bytes(struct walk *walk, const uint8_t *bytes, size_t size)
{
    int64_t start = walk->at.offset;
    enum step step = GOES_ON;
    for (size_t done = 0; step == GOES_ON; done = (size_t)(walk->at.offset - start))
        step = done < size ? take_step(walk, bytes + done, size - done) : NEEDS_BYTES;
    return step;
}

/* Stops at the size that the file has now, or it might never catch up with its writer. */
static bool walk_file(struct walk *walk, struct error *err)
{
    struct clog2_snapshot *part = walk->part;
    struct stat now = part->status;
    if (part->descriptor >= 0)
        fstat(part->descriptor, &now);
    else
        stat(part->path, &now);
    uint8_t chunk[CHUNK_SIZE];
    size_t size = sizeof chunk;
    do {
        if (!read_file(part, walk->at.offset, chunk, &size, err))
            return false;
    } while (walk_bytes(walk, chunk, size) == NEEDS_BYTES && size == sizeof chunk &&
             walk->at.offset <= now.st_size);
    part->settled = walk->older;
    return true;
}

bool clog2_snapshot_survey(struct clog2_snapshot *part, struct error *err)
{
    struct walk walk = start_walk(part, INFINITY);
    if (!walk_file(&walk, err))
        return false;
    part->latest = max_double(part->heartbeat, walk.kept.time) + walk.kept.shift;
    return true;
}

/* Freezing */

static void mark_last_seen(struct clog2_snapshot *part, double time)
{
    const struct clog2_record *world = &part->world;
    if (part->has_ended || world->type != CLOG2_COMM || world->thread != 0)
        return;
    struct clog2_record *definition = &part->closing[part->closing_count++];
    struct clog2_record *mark = &part->closing[part->closing_count++];
    *definition = *mark = (struct clog2_record){time,
                                                part->size,
                                                CLOG2_BARE,
                                                world->created.comm,
                                                world->created.rank,
                                                .event = CLOG2_LAST_SEEN_EVENT};
    definition->type = CLOG2_EVENT_DEFINITION;
    definition->definition = (struct clog2_definition){
        .event = CLOG2_LAST_SEEN_EVENT, .color = "red", .name = LAST_SEEN_NAME};
}

/* The tail is read after its types were seen, so that its records are whole. Polls in it may have
 * become a fold meanwhile, so it is walked again. */
static bool copy_tail(struct clog2_snapshot *part, double instant, struct error *err)
{
    size_t size = (size_t)(part->size - part->settled.offset);
    part->tail = malloc(size + 1);
    if (!part->tail)
        return error_set(err, "out of memory");
    if (!read_file(part, part->settled.offset, part->tail, &size, err))
        return false;
    bool has_ended = part->has_ended;
    bool is_damaged = part->is_damaged;
    struct walk walk = start_walk(part, instant);
    walk_bytes(&walk, part->tail, size);
    part->size = walk.kept.offset;
    part->has_ended = has_ended;
    part->is_damaged = is_damaged;
    mark_last_seen(part, max_double(part->heartbeat, walk.kept.time));
    return true;
}

bool clog2_snapshot_freeze(struct clog2_snapshot *part, double instant, struct error *err)
{
    struct walk walk = start_walk(part, instant);
    if (!walk_file(&walk, err))
        return false;
    part->size = walk.kept.offset;
    return copy_tail(part, instant, err);
}
