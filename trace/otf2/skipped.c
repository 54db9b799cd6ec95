/* Counts the OTF2 records that are not drawn. The library has a type of callback for each. */
#include "trace/otf2/reader.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

// clang-format off
#define SKIPPED_RECORDS(X) \
    X(Unknown, "records of unknown kinds", OTF2_EVENT) \
    X(BufferFlush, "buffer flushes", OTF2_EVENT, OTF2_TimeStamp a) \
    X(MeasurementOnOff, "switches of the recording", OTF2_EVENT, OTF2_MeasurementMode a) \
    X(MpiRequestTest, "tests of requests", OTF2_EVENT, uint64_t a) \
    X(MpiRequestCancelled, "cancellations of requests", OTF2_EVENT, uint64_t a) \
    X(OmpFork, "thread records", OTF2_EVENT, uint32_t a) \
    X(OmpJoin, "thread records", OTF2_EVENT) \
    X(OmpAcquireLock, "lock records", OTF2_EVENT, uint32_t a, uint32_t b) \
    X(OmpReleaseLock, "lock records", OTF2_EVENT, uint32_t a, uint32_t b) \
    X(OmpTaskCreate, "task records", OTF2_EVENT, uint64_t a) \
    X(OmpTaskSwitch, "task records", OTF2_EVENT, uint64_t a) \
    X(OmpTaskComplete, "task records", OTF2_EVENT, uint64_t a) \
    X(Metric, "counter values", OTF2_EVENT, OTF2_MetricRef a, uint8_t b, const OTF2_Type *c, \
      const OTF2_MetricValue *d) \
    X(ParameterString, "parameters", OTF2_EVENT, OTF2_ParameterRef a, OTF2_StringRef b) \
    X(ParameterInt, "parameters", OTF2_EVENT, OTF2_ParameterRef a, int64_t b) \
    X(ParameterUnsignedInt, "parameters", OTF2_EVENT, OTF2_ParameterRef a, uint64_t b) \
    X(RmaWinCreate, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a) \
    X(RmaWinDestroy, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a) \
    X(RmaCollectiveBegin, "one-sided records", OTF2_EVENT) \
    X(RmaCollectiveEnd, "one-sided records", OTF2_EVENT, OTF2_CollectiveOp a, OTF2_RmaSyncLevel b, \
      OTF2_RmaWinRef c, uint32_t d, uint64_t e, uint64_t f) \
    X(RmaGroupSync, "one-sided records", OTF2_EVENT, OTF2_RmaSyncLevel a, OTF2_RmaWinRef b, \
      OTF2_GroupRef c) \
    X(RmaRequestLock, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint32_t b, uint64_t c, \
      OTF2_LockType d) \
    X(RmaAcquireLock, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint32_t b, uint64_t c, \
      OTF2_LockType d) \
    X(RmaTryLock, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint32_t b, uint64_t c, \
      OTF2_LockType d) \
    X(RmaReleaseLock, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint32_t b, uint64_t c) \
    X(RmaSync, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint32_t b, OTF2_RmaSyncType c) \
    X(RmaWaitChange, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a) \
    X(RmaPut, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint32_t b, uint64_t c, \
      uint64_t d) \
    X(RmaGet, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint32_t b, uint64_t c, \
      uint64_t d) \
    X(RmaAtomic, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint32_t b, \
      OTF2_RmaAtomicType c, uint64_t d, uint64_t e, uint64_t f) \
    X(RmaOpCompleteBlocking, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint64_t b) \
    X(RmaOpCompleteNonBlocking, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint64_t b) \
    X(RmaOpTest, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint64_t b) \
    X(RmaOpCompleteRemote, "one-sided records", OTF2_EVENT, OTF2_RmaWinRef a, uint64_t b) \
    X(ThreadFork, "thread records", OTF2_EVENT, OTF2_Paradigm a, uint32_t b) \
    X(ThreadJoin, "thread records", OTF2_EVENT, OTF2_Paradigm a) \
    X(ThreadTeamBegin, "thread records", OTF2_EVENT, OTF2_CommRef a) \
    X(ThreadTeamEnd, "thread records", OTF2_EVENT, OTF2_CommRef a) \
    X(ThreadAcquireLock, "lock records", OTF2_EVENT, OTF2_Paradigm a, uint32_t b, uint32_t c) \
    X(ThreadReleaseLock, "lock records", OTF2_EVENT, OTF2_Paradigm a, uint32_t b, uint32_t c) \
    X(ThreadTaskCreate, "task records", OTF2_EVENT, OTF2_CommRef a, uint32_t b, uint32_t c) \
    X(ThreadTaskSwitch, "task records", OTF2_EVENT, OTF2_CommRef a, uint32_t b, uint32_t c) \
    X(ThreadTaskComplete, "task records", OTF2_EVENT, OTF2_CommRef a, uint32_t b, uint32_t c) \
    X(ThreadCreate, "thread records", OTF2_EVENT, OTF2_CommRef a, uint64_t b) \
    X(ThreadBegin, "thread records", OTF2_EVENT, OTF2_CommRef a, uint64_t b) \
    X(ThreadWait, "thread records", OTF2_EVENT, OTF2_CommRef a, uint64_t b) \
    X(ThreadEnd, "thread records", OTF2_EVENT, OTF2_CommRef a, uint64_t b) \
    X(CallingContextSample, "samples", OTF2_EVENT, OTF2_CallingContextRef a, uint32_t b, \
      OTF2_InterruptGeneratorRef c) \
    X(IoCreateHandle, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, OTF2_IoAccessMode b, \
      OTF2_IoCreationFlag c, OTF2_IoStatusFlag d) \
    X(IoDestroyHandle, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a) \
    X(IoDuplicateHandle, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, OTF2_IoHandleRef b, \
      OTF2_IoStatusFlag c) \
    X(IoSeek, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, int64_t b, OTF2_IoSeekOption c, \
      uint64_t d) \
    X(IoChangeStatusFlags, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, OTF2_IoStatusFlag b) \
    X(IoDeleteFile, "I/O records", OTF2_EVENT, OTF2_IoParadigmRef a, OTF2_IoFileRef b) \
    X(IoOperationBegin, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, OTF2_IoOperationMode b, \
      OTF2_IoOperationFlag c, uint64_t d, uint64_t e) \
    X(IoOperationTest, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, uint64_t b) \
    X(IoOperationIssued, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, uint64_t b) \
    X(IoOperationComplete, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, uint64_t b, uint64_t c) \
    X(IoOperationCancelled, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, uint64_t b) \
    X(IoAcquireLock, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, OTF2_LockType b) \
    X(IoReleaseLock, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, OTF2_LockType b) \
    X(IoTryLock, "I/O records", OTF2_EVENT, OTF2_IoHandleRef a, OTF2_LockType b) \
    X(ProgramBegin, "begins and ends of processes", OTF2_EVENT, OTF2_StringRef a, uint32_t b, \
      const OTF2_StringRef *c) \
    X(ProgramEnd, "begins and ends of processes", OTF2_EVENT, int64_t a) \
    X(NonBlockingCollectiveRequest, "records of non-blocking collectives", OTF2_EVENT, uint64_t a) \
    X(NonBlockingCollectiveComplete, "records of non-blocking collectives", OTF2_EVENT, \
      OTF2_CollectiveOp a, OTF2_CommRef b, uint32_t c, uint64_t d, uint64_t e, uint64_t f) \
    X(CommCreate, "begins and ends of communicators", OTF2_EVENT, OTF2_CommRef a) \
    X(CommDestroy, "begins and ends of communicators", OTF2_EVENT, OTF2_CommRef a)
// clang-format on

static OTF2_CallbackCode skip(const struct otf2_location *location, const char *text)
{
    remark(&location->reader->archive.log->remarks, text, 1);
    return OTF2_CALLBACK_SUCCESS;
}

#define DEFINE_SKIPPER(record, text, ...)                                                          \
    static OTF2_CallbackCode skip_##record(__VA_ARGS__)                                            \
    {                                                                                              \
        return skip(context, "Skipped " text);                                                     \
    }
#define SET_SKIPPER(record, ...)                                                                   \
    OTF2_EvtReaderCallbacks_Set##record##Callback(callbacks, skip_##record);

SKIPPED_RECORDS(DEFINE_SKIPPER) /* NOLINT(misc-unused-parameters) */

void otf2_count_skipped(OTF2_EvtReaderCallbacks *callbacks)
{
    SKIPPED_RECORDS(SET_SKIPPER)
}
