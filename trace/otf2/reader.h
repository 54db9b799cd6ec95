/* The parts of the OTF2 reader. */
#ifndef TRACE_OTF2_READER_H
#define TRACE_OTF2_READER_H

#include <otf2/otf2.h>

#include "trace/archive/archive.h"

struct otf2_location {
    struct source source; /* first, so that one leads to the other */
    struct otf2_reader *reader;
    uint32_t thread;
    OTF2_EvtReader *events;
};

struct otf2_reader {
    struct archive archive;
    OTF2_Reader *library;
    OTF2_ErrorCode first_error;      /* the cause; those that follow only pass it on */
    struct otf2_location *locations; /* by thread */
    struct key_table silent;         /* the locations that claim to have no events */
    uint64_t length;                 /* in ticks, as the definitions claim */
};

/* What every event's callback is given first. Its context is the location. */
#define OTF2_EVENT                                                                                 \
    OTF2_LocationRef id, OTF2_TimeStamp time, uint64_t position, void *context,                    \
        OTF2_AttributeList *attributes

bool otf2_read_definitions(struct otf2_reader *reader);
void otf2_handle_events(OTF2_EvtReaderCallbacks *callbacks);
void otf2_count_skipped(OTF2_EvtReaderCallbacks *callbacks);

#endif
