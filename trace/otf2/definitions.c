/* Reads OTF2's global definitions. Recorders write them in any order, and some of them twice, so
 * all are collected before any reference is followed. */
#include <stdlib.h>
#include <string.h>

#include "common/key_table.h"
#include "common/memory.h"
#include "trace/otf2/reader.h"

/* The library decides what a callback is given. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

/* A paradigm's LOCATIONS list those that its groups' members count in. */
enum kind { STRING, REGION, PROCESS, LOCATION, LOCATIONS, GROUP, COMM };

struct definition {
    enum kind kind;
    uint64_t id;
    uint32_t name;
    uint32_t owner;        /* a location's process, a process's creator, a communicator's group */
    uint32_t second_group; /* of an intercommunicator */
    uint32_t rank;         /* of a process in MPI, or KEY_ABSENT */
    uint8_t type, paradigm;
    bool has_global_members;
    uint32_t size;
    void *data; /* a string's text, or a group's members */
};

struct collection {
    struct otf2_reader *reader;
    struct definition *items;
    size_t count, room;
    struct key_table index;
};

static struct definition *find(const struct collection *all, enum kind kind, uint64_t id)
{
    uint32_t place = key_table_find(&all->index, (struct key){.a = id, .c = kind});
    return place == KEY_ABSENT ? NULL : &all->items[place];
}

static OTF2_CallbackCode keep(struct collection *all, struct definition definition)
{
    key_table_must_put(&all->index, (struct key){.a = definition.id, .c = definition.kind},
                       (uint32_t)all->count);
    must_append(all->items, all->count, all->room) = definition;
    return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode take_clock(void *context, uint64_t ticks_per_second, uint64_t offset,
                                    uint64_t length, uint64_t date)
{
    struct otf2_reader *reader = ((struct collection *)context)->reader;
    reader->archive.merger.ticks_per_second = ticks_per_second;
    reader->length = length;
    return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode take_string(void *context, OTF2_StringRef id, const char *text)
{
    return keep(context,
                (struct definition){STRING, id, .data = must_copy(text, strlen(text) + 1, 1)});
}

static OTF2_CallbackCode take_region(void *context, OTF2_RegionRef id, OTF2_StringRef name,
                                     OTF2_StringRef canonical_name, OTF2_StringRef description,
                                     OTF2_RegionRole role, OTF2_Paradigm paradigm,
                                     OTF2_RegionFlag flags, OTF2_StringRef file,
                                     uint32_t first_line, uint32_t last_line)
{
    return keep(context, (struct definition){REGION, id, .name = name});
}

static OTF2_CallbackCode take_process(void *context, OTF2_LocationGroupRef id, OTF2_StringRef name,
                                      OTF2_LocationGroupType type, OTF2_SystemTreeNodeRef node,
                                      OTF2_LocationGroupRef creator)
{
    return keep(context, (struct definition){PROCESS, id, .owner = creator, .rank = KEY_ABSENT,
                                             .type = type});
}

static OTF2_CallbackCode take_location(void *context, OTF2_LocationRef id, OTF2_StringRef name,
                                       OTF2_LocationType type, uint64_t event_count,
                                       OTF2_LocationGroupRef process)
{
    struct collection *all = context;
    if (event_count == 0)
        key_table_must_put(&all->reader->silent, (struct key){.a = id}, 0);
    return keep(all, (struct definition){LOCATION, id, .owner = process, .type = type});
}

static OTF2_CallbackCode take_group(void *context, OTF2_GroupRef id, OTF2_StringRef name,
                                    OTF2_GroupType type, OTF2_Paradigm paradigm,
                                    OTF2_GroupFlag flags, uint32_t size, const uint64_t *members)
{
    bool is_list = type == OTF2_GROUP_TYPE_COMM_LOCATIONS;
    if (!is_list && type != OTF2_GROUP_TYPE_COMM_GROUP && type != OTF2_GROUP_TYPE_COMM_SELF)
        return OTF2_CALLBACK_SUCCESS;
    return keep(context, (struct definition){
                             is_list ? LOCATIONS : GROUP, is_list ? paradigm : id, .type = type,
                             .paradigm = paradigm,
                             .has_global_members = flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS,
                             .size = size, .data = must_copy(members, size, sizeof *members)});
}

static OTF2_CallbackCode take_intercomm(void *context, OTF2_CommRef id, OTF2_StringRef name,
                                        OTF2_GroupRef first, OTF2_GroupRef second,
                                        OTF2_CommRef parent, OTF2_CommFlag flags)
{
    return keep(context, (struct definition){COMM, id, name, first, .second_group = second});
}

static OTF2_CallbackCode take_comm(void *context, OTF2_CommRef id, OTF2_StringRef name,
                                   OTF2_GroupRef group, OTF2_CommRef parent, OTF2_CommFlag flags)
{
    return take_intercomm(context, id, name, group, OTF2_UNDEFINED_GROUP, parent, flags);
}

/* NOLINTEND(misc-unused-parameters) */

static bool collect(struct collection *all)
{
    OTF2_Reader *library = all->reader->library;
    OTF2_GlobalDefReader *file = OTF2_Reader_GetGlobalDefReader(library);
    OTF2_GlobalDefReaderCallbacks *callbacks = OTF2_GlobalDefReaderCallbacks_New();
    if (!callbacks)
        out_of_memory();
    OTF2_GlobalDefReaderCallbacks_SetClockPropertiesCallback(callbacks, take_clock);
    OTF2_GlobalDefReaderCallbacks_SetStringCallback(callbacks, take_string);
    OTF2_GlobalDefReaderCallbacks_SetRegionCallback(callbacks, take_region);
    OTF2_GlobalDefReaderCallbacks_SetLocationGroupCallback(callbacks, take_process);
    OTF2_GlobalDefReaderCallbacks_SetLocationCallback(callbacks, take_location);
    OTF2_GlobalDefReaderCallbacks_SetGroupCallback(callbacks, take_group);
    OTF2_GlobalDefReaderCallbacks_SetCommCallback(callbacks, take_comm);
    OTF2_GlobalDefReaderCallbacks_SetInterCommCallback(callbacks, take_intercomm);
    uint64_t count;
    bool read = file && !OTF2_Reader_RegisterGlobalDefCallbacks(library, file, callbacks, all) &&
                !OTF2_Reader_ReadAllGlobalDefinitions(library, file, &count);
    OTF2_GlobalDefReaderCallbacks_Delete(callbacks);
    return read;
}

static const char *name_of(const struct collection *all, const struct definition *definition)
{
    const struct definition *string = find(all, STRING, definition->name);
    return string ? string->data : "";
}

static void rank_processes(const struct collection *all)
{
    const struct definition *ranks = find(all, LOCATIONS, OTF2_PARADIGM_MPI);
    for (uint32_t rank = 0; ranks && rank < ranks->size; rank++) {
        const struct definition *location = find(all, LOCATION, ((uint64_t *)ranks->data)[rank]);
        struct definition *process = location ? find(all, PROCESS, location->owner) : NULL;
        if (process && process->rank == KEY_ABSENT)
            process->rank = rank;
    }
}

/* A device counts to the process that created it. Processes outside MPI follow the ranks. */
static void add_thread(const struct collection *all, const struct definition *location)
{
    const struct definition *process = find(all, PROCESS, location->owner);
    if (process && process->type == OTF2_LOCATION_GROUP_TYPE_ACCELERATOR &&
        find(all, PROCESS, process->owner))
        process = find(all, PROCESS, process->owner);
    uint64_t order = process && process->rank != KEY_ABSENT
                         ? process->rank
                         : (UINT64_C(1) << 32) + (process ? process->id : location->owner);
    enum thread_kind kind = location->type == OTF2_LOCATION_TYPE_METRIC ? THREAD_SENSOR
                            : location->type == OTF2_LOCATION_TYPE_ACCELERATOR_STREAM
                                ? THREAD_DEVICE
                                : THREAD_OTHER;
    places_add_thread(&all->reader->archive.places, location->id, order, kind);
}

static void add_members(const struct collection *all, const struct definition *group,
                        struct communicator *communicator)
{
    const struct places *places = &all->reader->archive.places;
    const struct definition *list = find(all, LOCATIONS, group->paradigm);
    for (uint32_t i = 0; i < group->size; i++) {
        uint64_t member = ((uint64_t *)group->data)[i];
        uint32_t thread = KEY_ABSENT;
        if (list && member < list->size)
            thread = places_thread(places, ((uint64_t *)list->data)[member]);
        else if (!list && member < places->world.size)
            thread = places->world.members[member];
        communicator->members[communicator->size++] = thread;
    }
}

static void add_communicator(const struct collection *all, const struct definition *comm)
{
    const struct definition *group = find(all, GROUP, comm->owner);
    const struct definition *second = find(all, GROUP, comm->second_group);
    if (!group)
        return;
    struct communicator communicator = {
        must_allocate((size_t)group->size + (second ? second->size : 0), sizeof(uint32_t)),
        .first_side = second ? group->size : 0, .is_self = group->type == OTF2_GROUP_TYPE_COMM_SELF,
        .is_named_world = strcmp(name_of(all, comm), "MPI_COMM_WORLD") == 0,
        .names_world_ranks = group->has_global_members};
    add_members(all, group, &communicator);
    if (second)
        add_members(all, second, &communicator);
    places_add_communicator(&all->reader->archive.places, comm->id, communicator);
}

bool otf2_read_definitions(struct otf2_reader *reader)
{
    struct collection all = {.reader = reader};
    bool read = collect(&all);
    rank_processes(&all);
    for (size_t i = 0; i < all.count; i++) {
        const struct definition *item = &all.items[i];
        if (item->kind == LOCATION)
            add_thread(&all, item);
        else if (item->kind == REGION)
            functions_add(&reader->archive.functions, 0, (uint32_t)item->id, name_of(&all, item));
    }
    archive_rank_threads(&reader->archive);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].kind == COMM)
            add_communicator(&all, &all.items[i]);
    for (size_t i = 0; i < all.count; i++)
        free(all.items[i].data);
    free(all.items);
    key_table_free(&all.index);
    return read;
}
