#include "convert/etl2otf/definitions.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>

#include "common/call_class.h"
#include "common/command.h"
#include "common/memory.h"
#include "convert/etl2otf/stream.h"
#include "convert/etl2otf/tokens.h"

enum { MPI_GROUP = 1 };
enum { NAME_SIZE = 48, LONGEST_RECORD = 512, BYTES_PER_MEMBER = 9, BUFFER_SIZE = 64 << 10 };

static uint32_t collective_type(const char *name)
{
    static const struct {
        const char *pattern;
        uint32_t type;
    } types[] = {
        {"?(i)barrier", OTF_COLLECTIVE_TYPE_BARRIER},
        {"?(i)@(bcast|scatter?(v))", OTF_COLLECTIVE_TYPE_ONE2ALL},
        {"?(i)@(reduce|gather?(v))", OTF_COLLECTIVE_TYPE_ALL2ONE},
        {"?(i)@(all*|reduce_scatter*)", OTF_COLLECTIVE_TYPE_ALL2ALL},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (fnmatch(types[i].pattern, call_short_name(name), FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            return types[i].type;
    return OTF_COLLECTIVE_TYPE_UNKNOWN;
}

static bool define_basics(struct stream *stream)
{
    return OTF_WStream_writeOtfVersion(stream->records) &&
           OTF_WStream_writeDefCreator(stream->records, "etl2otf (tviewer) " TVIEWER_VERSION) &&
           OTF_WStream_writeDefTimerResolution(stream->records, TICKS_PER_SECOND) &&
           OTF_WStream_writeDefFunctionGroup(stream->records, MPI_GROUP, "MPI");
}

static bool define_process(struct stream *stream, const struct msmpi_job *job, uint32_t token)
{
    int32_t rank = rank_of_token(job, token);
    int32_t thread = thread_of_token(job, token);
    char name[NAME_SIZE];
    if (thread == 0)
        snprintf(name, sizeof name, "Rank %" PRId32, rank);
    else
        snprintf(name, sizeof name, "Rank %" PRId32 " thread %" PRId32, rank, thread);
    return stream_make_room(stream, LONGEST_RECORD) &&
           OTF_WStream_writeDefProcess(stream->records, token, name,
                                       thread == 0 ? 0 : rank_token(rank));
}

static bool define_entry(struct stream *stream, const struct msmpi_job *job,
                         const struct entry *entry)
{
    if (!stream_make_room(stream, LONGEST_RECORD))
        return false;
    switch (entry->kind) {
    case ENTRY_FUNCTION:
        return OTF_WStream_writeDefFunction(stream->records, entry->token, entry->text, MPI_GROUP,
                                            0);
    case ENTRY_COLLECTIVE:
        return OTF_WStream_writeDefCollectiveOperation(stream->records, entry->token, entry->text,
                                                       collective_type(entry->text));
    case ENTRY_THREAD:
        return define_process(stream, job, entry->token);
    default:
        return true;
    }
}

static bool define_group(struct stream *stream, uint32_t token, const char *name,
                         const int32_t *ranks, size_t count)
{
    uint32_t *members = must_allocate(count, sizeof *members);
    uint32_t known = 0;
    for (size_t i = 0; i < count; i++)
        if (ranks[i] >= 0)
            members[known++] = rank_token(ranks[i]);
    bool ok = stream_make_room(stream, LONGEST_RECORD + BYTES_PER_MEMBER * count) &&
              OTF_WStream_writeDefProcessGroup(stream->records, token, name, known, members);
    free(members);
    return ok;
}

static bool define_communicators(struct stream *stream, const struct msmpi_job *job)
{
    for (size_t i = 0; i < job->communicator_count; i++) {
        char name[NAME_SIZE] = "MPI_COMM_WORLD";
        if (i > 0)
            snprintf(name, sizeof name, "MPI Communicator %zu", i);
        if (!define_group(stream, communicator_token(i), name, job->communicators[i].members,
                          (size_t)job->communicators[i].size))
            return false;
    }
    return true;
}

/* They are numbered by their lowest ranks, so that it does not matter how the files were named. */
static bool define_nodes(struct stream *stream, const struct msmpi_job *job)
{
    size_t number = 0;
    for (int32_t rank = 0; rank < job->world_size; rank++) {
        const struct msmpi_node *node = &job->nodes[job->node_of_rank[rank]];
        if (node->ranks[0] != rank)
            continue;
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Node %zu", number);
        if (!define_group(stream, communicator_token(job->communicator_count + number++), name,
                          node->ranks, node->rank_count))
            return false;
    }
    return true;
}

static bool define_all(const struct msmpi_job *job, const struct census *census, const char *stub,
                       OTF_FileManager *files)
{
    struct stream stream;
    size_t size = BUFFER_SIZE + BYTES_PER_MEMBER * (size_t)job->world_size;
    bool ok = stream_open(&stream, stub, DEFINITIONS_STREAM, size, files) && define_basics(&stream);
    for (int32_t rank = 0; ok && rank < job->world_size; rank++)
        ok = define_process(&stream, job, rank_token(rank));
    for (size_t i = 0; ok && i < census->count; i++)
        ok = define_entry(&stream, job, &census->entries[i]);
    if (ok && define_communicators(&stream, job) && define_nodes(&stream, job) &&
        stream_flush(&stream))
        return stream_close(&stream);
    int cause = errno;
    stream_close(&stream);
    errno = cause;
    return false;
}

/* The library does not say whether the index reached its file. */
static bool is_index_whole(OTF_MasterControl *index, const char *stub, OTF_FileManager *files)
{
    int cause = errno;
    OTF_MasterControl *copy = OTF_MasterControl_new(files);
    if (!copy)
        out_of_memory();
    uint32_t count = OTF_MasterControl_getrCount(index);
    bool is_whole =
        OTF_MasterControl_read(copy, stub) && OTF_MasterControl_getrCount(copy) == count;
    OTF_MasterControl_close(copy);
    errno = cause;
    return is_whole;
}

static bool write_index(const struct msmpi_job *job, const struct census *census, const char *stub,
                        OTF_FileManager *files)
{
    OTF_MasterControl *index = OTF_MasterControl_new(files);
    if (!index)
        out_of_memory();
    bool ok = true;
    for (int32_t rank = 0; ok && rank < job->world_size; rank++)
        ok = OTF_MasterControl_append(index, rank_token(rank), rank_token(rank));
    for (size_t i = 0; ok && i < census->count; i++) {
        uint32_t token = census->entries[i].token;
        if (census->entries[i].kind == ENTRY_THREAD)
            ok = OTF_MasterControl_append(index, rank_token(rank_of_token(job, token)), token);
    }
    errno = EIO;
    ok = ok && OTF_MasterControl_write(index, stub) && is_index_whole(index, stub, files);
    OTF_MasterControl_close(index);
    return ok;
}

bool write_definitions(const struct msmpi_job *job, const struct census *census,
                       const struct draft *draft, struct error *err)
{
    OTF_FileManager *files = OTF_FileManager_open(1);
    if (!files)
        out_of_memory();
    bool ok = (define_all(job, census, draft->stub, files) &&
               write_index(job, census, draft->stub, files)) ||
              cannot_write(draft->directory, err);
    OTF_FileManager_close(files);
    return ok;
}
