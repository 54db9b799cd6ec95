/* The parts of the OTF reader. */
#ifndef TRACE_OTF_READER_H
#define TRACE_OTF_READER_H

#include "trace/otf/stream_file.h"

struct otf_stream {
    struct source source; /* first, so that one leads to the other */
    struct otf_reader *reader;
    uint32_t id;
    struct stream_file file;
    int64_t bytes_read;
};

struct otf_reader {
    struct archive archive;
    OTF_FileManager *manager;
    OTF_MasterControl *index; /* the anchor: which processes each stream holds */
    OTF_HandlerArray *handlers;
    struct otf_stream *streams;
    size_t stream_count;
    struct otf_stream *current; /* whose records the handlers get */
    int64_t total_bytes;
};

/* The library takes every handler as one type, and calls it as what it is. */
#define OTF_HANDLE(handlers, record, function, context)                                            \
    (OTF_HandlerArray_setHandler(handlers, (OTF_FunctionPointer *)(void (*)(void))(function),      \
                                 record),                                                          \
     OTF_HandlerArray_setFirstHandlerArg(handlers, context, record))

extern const struct log_splitter otf_splitter;

bool otf_read_definitions(struct otf_reader *reader, struct error *err);
void otf_handle_events(struct otf_reader *reader);

#endif
