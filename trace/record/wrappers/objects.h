/* The lines of windows and files, which may outlive their communicators. */
#ifndef TRACE_RECORD_WRAPPERS_OBJECTS_H
#define TRACE_RECORD_WRAPPERS_OBJECTS_H

#include "trace/record/wrappers/book.h"

enum object_kind { WINDOW_OBJECT, FILE_OBJECT, OBJECT_KINDS };

void add_object(enum object_kind kind, uintptr_t handle, const struct log_comm *line);
const struct log_comm *object_line(enum object_kind kind, uintptr_t handle);
void remove_object(enum object_kind kind, uintptr_t handle, uint64_t moment);

#endif
