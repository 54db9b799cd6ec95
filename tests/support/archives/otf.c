#include <otf.h>

#include "tests/support/archives/script.h"

enum { FIRST_GROUP = 1000, FIRST_FUNCTION = 7 };

static const uint32_t processes[THREADS] = {1, 2, 26, 0x100002};
static const uint32_t members[2][RANKS] = {{1, 2, 26}, {26, 1}};

static int write_step(OTF_Writer *writer, const struct step *step)
{
    require(step->communicator < 2 && step->peer < RANKS, "write that communicator in OTF");
    uint32_t process = processes[step->thread];
    uint32_t group = FIRST_GROUP + step->communicator;
    uint32_t peer = members[step->communicator][step->peer];
    switch (step->action) {
    case ENTER:
        return OTF_Writer_writeEnter(writer, step->ticks, FIRST_FUNCTION + step->function, process,
                                     0);
    case LEAVE:
        return OTF_Writer_writeLeave(writer, step->ticks, FIRST_FUNCTION + step->function, process,
                                     0);
    case SEND:
    case ISEND:
        return OTF_Writer_writeSendMsg(writer, step->ticks, process, peer, group, step->tag,
                                       step->size, 0);
    case RECEIVE:
    case IRECEIVE:
        return OTF_Writer_writeRecvMsg(writer, step->ticks, process, peer, group, step->tag,
                                       step->size, 0);
    case COLLECTIVE:
        return OTF_Writer_writeBeginCollectiveOperation(writer, step->ticks, process, 1, 1, group,
                                                        0, 0, 0, 0) &&
               OTF_Writer_writeEndCollectiveOperation(writer, step->ticks, process, 1);
    default:
        return OTF_Writer_writeCounter(writer, step->ticks, process, 1, 42);
    }
}

void write_otf(const char *name, bool compresses)
{
    OTF_FileManager *manager = OTF_FileManager_open(16);
    OTF_Writer *writer = OTF_Writer_open(name, 0, manager);
    require(writer, "open the archive");
    OTF_Writer_setCompression(writer, compresses ? OTF_FILECOMPRESSION_COMPRESSED : 0);
    for (int i = 0; i < THREADS; i++)
        OTF_Writer_assignProcess(writer, processes[i], processes[i]);
    struct script script = {0};
    bool is_used[THREADS] = {0};
    for (struct step step; script_next(&script, &step); is_used[step.thread] = true)
        require(write_step(writer, &step), "write an event");
    for (int i = THREADS - 1; i >= 0; i--) {
        OTF_Writer_writeDefProcess(writer, 0, processes[i], "process",
                                   i < RANKS ? 0 : processes[1]);
        /* A stream without records would have no file. */
        if (!is_used[i])
            OTF_Writer_writeEndCollectiveOperation(writer, 1, processes[i], 1);
    }
    OTF_Writer_writeDefTimerResolution(writer, 0, TICKS_PER_SECOND);
    OTF_Writer_writeDefProcessGroup(writer, 0, FIRST_GROUP + 1, "pair", 2, members[1]);
    OTF_Writer_writeDefProcessGroup(writer, 0, FIRST_GROUP, "MPI_COMM_WORLD", RANKS, members[0]);
    for (uint32_t i = 0; i < script.name_count; i++)
        OTF_Writer_writeDefFunction(writer, 0, FIRST_FUNCTION + i, script.names[i], 0, 0);
    require(OTF_Writer_close(writer), "close the archive");
    OTF_FileManager_close(manager);
}
