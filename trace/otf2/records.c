/* Takes from the library the OTF2 records that are drawn. */
#include "trace/otf2/reader.h"

/* The library decides what a callback is given. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

static struct moment moment_of(struct otf2_location *location, OTF2_TimeStamp time)
{
    return (struct moment){&location->source, location->thread, time};
}

static OTF2_CallbackCode take_enter(OTF2_EVENT, OTF2_RegionRef region)
{
    struct archive *archive = &((struct otf2_location *)context)->reader->archive;
    archive_enter(archive, moment_of(context, time),
                  functions_call(&archive->functions, 0, region));
    return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode take_leave(OTF2_EVENT, OTF2_RegionRef region)
{
    struct archive *archive = &((struct otf2_location *)context)->reader->archive;
    archive_leave(archive, moment_of(context, time),
                  functions_call(&archive->functions, 0, region));
    return OTF2_CALLBACK_SUCCESS;
}

/* The thread that a location means by a rank; KEY_ABSENT if there is none. In an
 * intercommunicator, that is a rank of the other side. */
static uint32_t thread_of_rank(const struct otf2_location *location,
                               struct communicator *communicator, uint32_t rank)
{
    struct places *places = &location->reader->archive.places;
    if (communicator->is_self)
        return location->thread;
    if (communicator->names_world_ranks)
        communicator = &places->world;
    uint32_t start = 0;
    uint32_t end = communicator->size;
    struct endpoint own;
    if (communicator->first_side > 0) {
        if (!places_endpoint(places, communicator, location->thread, &own))
            return KEY_ABSENT;
        if ((uint32_t)own.rank < communicator->first_side)
            start = communicator->first_side;
        else
            end = communicator->first_side;
    }
    return rank < end - start ? communicator->members[start + rank] : KEY_ABSENT;
}

static OTF2_CallbackCode take_message(struct otf2_location *location, OTF2_TimeStamp time,
                                      enum event_kind kind, uint32_t peer, OTF2_CommRef comm,
                                      uint32_t tag, uint64_t size)
{
    struct archive *archive = &location->reader->archive;
    struct communicator *communicator = places_communicator(&archive->places, comm);
    archive_message(archive, moment_of(location, time),
                    (struct archive_message){kind, communicator,
                                             thread_of_rank(location, communicator, peer), tag,
                                             size});
    return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode take_send(OTF2_EVENT, uint32_t peer, OTF2_CommRef comm, uint32_t tag,
                                   uint64_t size)
{
    return take_message(context, time, EVENT_SEND, peer, comm, tag, size);
}

static OTF2_CallbackCode take_receive(OTF2_EVENT, uint32_t peer, OTF2_CommRef comm, uint32_t tag,
                                      uint64_t size)
{
    return take_message(context, time, EVENT_RECEIVE, peer, comm, tag, size);
}

/* Is written where the send is posted. */
static OTF2_CallbackCode take_isend(OTF2_EVENT, uint32_t peer, OTF2_CommRef comm, uint32_t tag,
                                    uint64_t size, uint64_t request)
{
    return take_message(context, time, EVENT_SEND, peer, comm, tag, size);
}

/* Is written where the receive completes. */
static OTF2_CallbackCode take_irecv(OTF2_EVENT, uint32_t peer, OTF2_CommRef comm, uint32_t tag,
                                    uint64_t size, uint64_t request)
{
    return take_message(context, time, EVENT_RECEIVE, peer, comm, tag, size);
}

static OTF2_CallbackCode take_collective(OTF2_EVENT, OTF2_CollectiveOp operation, OTF2_CommRef comm,
                                         uint32_t root, uint64_t sent, uint64_t received)
{
    struct archive *archive = &((struct otf2_location *)context)->reader->archive;
    struct communicator *communicator = places_communicator(&archive->places, comm);
    uint32_t root_thread =
        root == OTF2_UNDEFINED_UINT32 ? KEY_ABSENT : thread_of_rank(context, communicator, root);
    archive_collective(archive, moment_of(context, time),
                       (struct archive_collective){communicator, root_thread, sent, received});
    return OTF2_CALLBACK_SUCCESS;
}

/* NOLINTEND(misc-unused-parameters) */

/* The library gives the enters and leaves of calling contexts as plain ones. The begin of a
 * collective, the posting of a receive and the completion of a send add nothing to these. */
void otf2_handle_events(OTF2_EvtReaderCallbacks *callbacks)
{
    OTF2_EvtReaderCallbacks_SetEnterCallback(callbacks, take_enter);
    OTF2_EvtReaderCallbacks_SetLeaveCallback(callbacks, take_leave);
    OTF2_EvtReaderCallbacks_SetMpiSendCallback(callbacks, take_send);
    OTF2_EvtReaderCallbacks_SetMpiRecvCallback(callbacks, take_receive);
    OTF2_EvtReaderCallbacks_SetMpiIsendCallback(callbacks, take_isend);
    OTF2_EvtReaderCallbacks_SetMpiIrecvCallback(callbacks, take_irecv);
    OTF2_EvtReaderCallbacks_SetMpiCollectiveEndCallback(callbacks, take_collective);
}
