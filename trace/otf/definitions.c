/* Reads OTF's definitions, which may be in any stream and in any order. */
#include "common/key_table.h"
#include "common/memory.h"
#include "trace/otf/reader.h"

/* The library decides what a handler is given. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

enum { DEFAULT_TICKS_PER_SECOND = 1000000, DEEPEST_FAMILY = 64 };

struct process_group {
    uint32_t id;
    struct communicator communicator; /* its members are still process IDs */
};

struct collection {
    struct archive *archive;
    uint32_t *processes;
    size_t process_count, process_room;
    struct key_table parents;
    struct process_group *groups;
    size_t group_count, group_room;
};

static int take_resolution(void *context, uint32_t stream, uint64_t ticks_per_second,
                           OTF_KeyValueList *list)
{
    struct collection *all = context;
    if (ticks_per_second > 0)
        all->archive->merger.ticks_per_second = ticks_per_second;
    return OTF_RETURN_OK;
}

static int take_process(void *context, uint32_t stream, uint32_t process, const char *name,
                        uint32_t parent, OTF_KeyValueList *list)
{
    struct collection *all = context;
    must_append(all->processes, all->process_count, all->process_room) = process;
    if (parent != 0 && parent != KEY_ABSENT)
        key_table_must_put(&all->parents, (struct key){.a = process}, parent);
    return OTF_RETURN_OK;
}

static int take_group(void *context, uint32_t stream, uint32_t group, const char *name,
                      uint32_t size, const uint32_t *members, OTF_KeyValueList *list)
{
    struct collection *all = context;
    must_append(all->groups, all->group_count, all->group_room) =
        (struct process_group){group,
                               {must_copy(members, size, sizeof *members), size,
                                .is_named_world = name && strcmp(name, "MPI_COMM_WORLD") == 0}};
    return OTF_RETURN_OK;
}

static int take_function(void *context, uint32_t stream, uint32_t function, const char *name,
                         uint32_t group, uint32_t source, OTF_KeyValueList *list)
{
    struct collection *all = context;
    functions_add(&all->archive->functions, stream, function, name);
    return OTF_RETURN_OK;
}

/* NOLINTEND(misc-unused-parameters) */

static bool read_stream(struct otf_reader *reader, OTF_HandlerArray *handlers, uint32_t stream,
                        struct error *err)
{
    struct stream_file file;
    struct stream_request request = {stream, "def", stream == 0};
    uint64_t count;
    bool read = stream_file_open(&file, &reader->archive, reader->manager, request, err) &&
                stream_file_read(&file, OTF_RStream_readDefinitions, handlers, OTF_READ_MAXRECORDS,
                                 &count, err);
    stream_file_close(&file);
    return read;
}

static bool collect(struct otf_reader *reader, struct collection *all, struct error *err)
{
    OTF_HandlerArray *handlers = OTF_HandlerArray_open();
    if (!handlers)
        out_of_memory();
    OTF_HANDLE(handlers, OTF_DEFTIMERRESOLUTION_RECORD, take_resolution, all);
    OTF_HANDLE(handlers, OTF_DEFPROCESS_RECORD, take_process, all);
    OTF_HANDLE(handlers, OTF_DEFPROCESSGROUP_RECORD, take_group, all);
    OTF_HANDLE(handlers, OTF_DEFFUNCTION_RECORD, take_function, all);
    bool read = read_stream(reader, handlers, 0, err);
    for (uint32_t i = 0; read && i < OTF_MasterControl_getCount(reader->index); i++) {
        const OTF_MapEntry *stream = OTF_MasterControl_getEntryByIndex(reader->index, i);
        for (uint32_t j = 0; j < stream->n; j++)
            must_append(all->processes, all->process_count, all->process_room) = stream->values[j];
        read = read_stream(reader, handlers, stream->argument, err);
    }
    OTF_HandlerArray_close(handlers);
    return read;
}

/* A thread or a device is a process with a parent. */
static uint32_t ancestor_of(const struct collection *all, uint32_t process)
{
    for (int i = 0; i < DEEPEST_FAMILY; i++) {
        uint32_t parent = key_table_find(&all->parents, (struct key){.a = process});
        if (parent == KEY_ABSENT)
            break;
        process = parent;
    }
    return process;
}

static void define_places(const struct collection *all)
{
    struct places *places = &all->archive->places;
    for (size_t i = 0; i < all->process_count; i++) {
        uint32_t process = all->processes[i];
        uint32_t ancestor = ancestor_of(all, process);
        places_add_thread(places, process, ancestor,
                          ancestor == process ? THREAD_MAIN : THREAD_OTHER);
    }
    archive_rank_threads(all->archive);
    for (size_t i = 0; i < all->group_count; i++) {
        struct communicator group = all->groups[i].communicator;
        for (uint32_t j = 0; j < group.size; j++)
            group.members[j] = places_thread(places, group.members[j]);
        places_add_communicator(places, all->groups[i].id, group);
    }
}

bool otf_read_definitions(struct otf_reader *reader, struct error *err)
{
    struct collection all = {.archive = &reader->archive};
    reader->archive.merger.ticks_per_second = DEFAULT_TICKS_PER_SECOND;
    bool read = collect(reader, &all, err);
    define_places(&all);
    free(all.processes);
    free(all.groups);
    key_table_free(&all.parents);
    return read;
}
