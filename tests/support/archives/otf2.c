#include <otf2/otf2.h>

#include "tests/support/archives/script.h"

enum { CHUNK = 256 << 10, NO_NAME = 100, WORLD_NAME };

/* Neither these nor the processes' IDs are in the order of the ranks. */
static const uint64_t locations[THREADS] = {1073741823, 5, 0, UINT64_C(1) << 32};
static const uint32_t processes[THREADS] = {9, 4, 2, 4};

static OTF2_FlushType always_flush(void *context, OTF2_FileType type, OTF2_LocationRef location,
                                   void *caller, bool is_final)
{
    (void)context, (void)type, (void)location, (void)caller, (void)is_final;
    return OTF2_FLUSH;
}

static OTF2_ErrorCode write_step(OTF2_EvtWriter *writer, const struct step *step)
{
    uint64_t time = step->ticks;
    uint32_t comm = step->communicator;
    switch (step->action) {
    case ENTER:
        return OTF2_EvtWriter_Enter(writer, NULL, time, step->function);
    case LEAVE:
        return OTF2_EvtWriter_Leave(writer, NULL, time, step->function);
    case SEND:
        return OTF2_EvtWriter_MpiSend(writer, NULL, time, step->peer, comm, step->tag, step->size);
    case RECEIVE:
        return OTF2_EvtWriter_MpiRecv(writer, NULL, time, step->peer, comm, step->tag, step->size);
    case ISEND:
        return OTF2_EvtWriter_MpiIsend(writer, NULL, time, step->peer, comm, step->tag, step->size,
                                       1);
    case IRECEIVE:
        return OTF2_EvtWriter_MpiIrecv(writer, NULL, time, step->peer, comm, step->tag, step->size,
                                       1);
    case COLLECTIVE:
        return OTF2_EvtWriter_MpiCollectiveEnd(writer, NULL, time, OTF2_COLLECTIVE_OP_BARRIER, comm,
                                               OTF2_UNDEFINED_UINT32, 0, 0);
    default:
        return OTF2_EvtWriter_Metric(writer, NULL, time, 0, 1, &(OTF2_Type){OTF2_TYPE_UINT64},
                                     &(OTF2_MetricValue){.unsigned_int = 42});
    }
}

static void write_group(OTF2_GlobalDefWriter *writer, uint32_t id, OTF2_GroupType type,
                        uint32_t size, const uint64_t *members)
{
    OTF2_GlobalDefWriter_WriteGroup(writer, id, NO_NAME, type, OTF2_PARADIGM_MPI, 0, size, members);
}

/* As untidy as EZTrace's: references come before their targets, group 0 is defined twice, and the
 * counts of events are wrong. */
static void write_definitions(OTF2_GlobalDefWriter *writer, const struct script *script)
{
    for (uint32_t i = 0; i < 3; i++)
        OTF2_GlobalDefWriter_WriteComm(writer, i, i ? NO_NAME : WORLD_NAME, i, OTF2_UNDEFINED_COMM,
                                       0);
    OTF2_GlobalDefWriter_WriteInterComm(writer, 3, NO_NAME, 3, 1, 0, 0);
    write_group(writer, 0, OTF2_GROUP_TYPE_COMM_GROUP, RANKS, (uint64_t[]){0, 1, 2});
    write_group(writer, 0, OTF2_GROUP_TYPE_COMM_LOCATIONS, RANKS, locations);
    write_group(writer, 1, OTF2_GROUP_TYPE_COMM_GROUP, 2, (uint64_t[]){2, 0});
    write_group(writer, 2, OTF2_GROUP_TYPE_COMM_SELF, 0, NULL);
    write_group(writer, 3, OTF2_GROUP_TYPE_COMM_GROUP, 1, (uint64_t[]){1});
    for (int i = 0; i < THREADS; i++)
        OTF2_GlobalDefWriter_WriteLocation(writer, locations[i], NO_NAME,
                                           OTF2_LOCATION_TYPE_CPU_THREAD, 2, processes[i]);
    for (int i = 0; i < RANKS; i++)
        OTF2_GlobalDefWriter_WriteLocationGroup(
            writer, processes[i], NO_NAME, OTF2_LOCATION_GROUP_TYPE_PROCESS,
            OTF2_UNDEFINED_SYSTEM_TREE_NODE, OTF2_UNDEFINED_LOCATION_GROUP);
    for (uint32_t i = 0; i < script->name_count; i++) {
        OTF2_GlobalDefWriter_WriteRegion(writer, i, i, i, NO_NAME, OTF2_REGION_ROLE_FUNCTION,
                                         OTF2_PARADIGM_USER, 0, NO_NAME, 0, 0);
        OTF2_GlobalDefWriter_WriteString(writer, i, script->names[i]);
    }
    OTF2_GlobalDefWriter_WriteString(writer, NO_NAME, "");
    OTF2_GlobalDefWriter_WriteString(writer, WORLD_NAME, "MPI_COMM_WORLD");
    OTF2_GlobalDefWriter_WriteClockProperties(writer, TICKS_PER_SECOND, 0, script->length,
                                              OTF2_UNDEFINED_TIMESTAMP);
}

void write_otf2(const char *name)
{
    static const OTF2_FlushCallbacks flush = {always_flush, NULL};
    OTF2_Archive *archive = OTF2_Archive_Open(".", name, OTF2_FILEMODE_WRITE, CHUNK, CHUNK,
                                              OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    require(archive && !OTF2_Archive_SetFlushCallbacks(archive, &flush, NULL) &&
                !OTF2_Archive_SetSerialCollectiveCallbacks(archive) &&
                !OTF2_Archive_OpenEvtFiles(archive) && !OTF2_Archive_OpenDefFiles(archive),
            "open the archive");
    OTF2_EvtWriter *writers[THREADS];
    for (int i = 0; i < THREADS; i++)
        writers[i] = OTF2_Archive_GetEvtWriter(archive, locations[i]);
    struct script script = {0};
    for (struct step step; script_next(&script, &step);)
        require(!write_step(writers[step.thread], &step), "write an event");
    for (int i = 0; i < THREADS; i++) {
        OTF2_Archive_CloseEvtWriter(archive, writers[i]);
        OTF2_Archive_CloseDefWriter(archive, OTF2_Archive_GetDefWriter(archive, locations[i]));
    }
    write_definitions(OTF2_Archive_GetGlobalDefWriter(archive), &script);
    require(!OTF2_Archive_Close(archive), "close the archive");
}
