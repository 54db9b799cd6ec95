/* What happens around the real call, for each shape in calls.def. A shape is the body of a wrapper:
 * it has `call`, `result` and the wrapper's parameters, and runs `real` once, which sets `result`.
 * It reads what MPI returns through pointers only after success, since they may be NULL. */
#ifndef TRACE_RECORD_WRAPPERS_SHAPES_H
#define TRACE_RECORD_WRAPPERS_SHAPES_H

#include "trace/record/job/job.h"
#include "trace/record/wrappers/comms.h"
#include "trace/record/wrappers/completion.h"
#include "trace/record/wrappers/objects.h"
#include "trace/record/wrappers/transfer.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are statements

#define SUCCEEDED (result == MPI_SUCCESS)

/* A state, and nothing but `on_success` besides. */
#define STATE(line, real, on_success) STATE_FOR(line, NULL, real, on_success)
#define STATE_FOR(line, peer, real, on_success)                                                    \
    call_enter(&call, line, peer);                                                                 \
    real;                                                                                          \
    if (SUCCEEDED) {                                                                               \
        on_success;                                                                                \
    }                                                                                              \
    call_leave(&call)

#define POST(real, request, ...)                                                                   \
    struct plan plan = {__VA_ARGS__};                                                              \
    double before = post_enter(&call, &plan);                                                      \
    real;                                                                                          \
    post_leave(&call, &plan, before, request, result)

#define POLL_ON(line, real)                                                                        \
    poll_enter(&call, line);                                                                       \
    real;                                                                                          \
    poll_leave(&call, SUCCEEDED && !*flag)

#define ON_WORLD(real)        STATE(NULL, real, )
#define ON_COMM(real)         STATE(comm_line(comm), real, )
#define ABORT(real)           ON_COMM(job_abort(); real)
#define POST_ON_COMM(real)    POST(real, request, .line = comm_line(comm))
#define PREPARE_ON_COMM(real) POST(real, request, .line = comm_line(comm), .is_persistent = true)
#define POST_OWN(real)        POST(real, request, .line = NULL)
#define POLL(real)            POLL_ON(NULL, real)

/* Point-to-point */

#define OUTGOING(count)       envelope_to(comm, destination, tag, count, type)
#define INCOMING(count, type) envelope_from(comm, source, source_tag, count, type)
#define ANY_INCOMING          INCOMING(0, MPI_BYTE)
#define SENDS(count)          .line = comm_line(comm), .send = OUTGOING(count)
#define RECEIVES(count, type) .line = comm_line(comm), .receive = INCOMING(count, type)

#define SEND(real)                                                                                 \
    send_enter(&call, OUTGOING(count));                                                            \
    real;                                                                                          \
    call_leave(&call)

#define RECEIVE_AFTER(send, real)                                                                  \
    struct transfer transfer;                                                                      \
    status = receive_enter(&call, &transfer, send, ANY_INCOMING, status);                          \
    real;                                                                                          \
    receive_leave(&call, &transfer, status, result)

#define RECEIVE(real)         RECEIVE_AFTER(NULL, real)
#define EXCHANGE(real)        struct envelope send = OUTGOING(count); RECEIVE_AFTER(&send, real)
#define BUFFERED_SEND(real)   POST(real, NULL, SENDS(count))
#define POST_SEND(real)       POST(real, request, SENDS(count))
#define POST_RECEIVE(real)    POST(real, request, RECEIVES(room_count, room_type))
#define PREPARE_SEND(real)    POST(real, request, SENDS(count), .is_persistent = true)
#define PREPARE_RECEIVE(real)                                                                      \
    POST(real, request, RECEIVES(room_count, room_type), .is_persistent = true)
#define POST_EXCHANGE(real)                                                                        \
    POST(real, request, SENDS(count), .receive = INCOMING(room_count, room_type),                  \
         .has_vague_status = true)
#define POST_REPLACE(real)                                                                         \
    POST(real, request, SENDS(count), .receive = INCOMING(count, type), .has_vague_status = true)
#define PREPARE_SEND_PARTS(real) POST(real, request, SENDS(parts * count), .is_persistent = true)
#define PREPARE_RECEIVE_PARTS(real)                                                                \
    POST(real, request, RECEIVES(parts * count, type), .is_persistent = true,                      \
         .has_vague_status = true)

/* Probes */

#define OWN_STATUS                                                                                 \
    MPI_Status own_status;                                                                         \
    status = status == MPI_STATUS_IGNORE ? &own_status : status

#define PROBE_THEN(real, on_success)                                                               \
    struct envelope sought = ANY_INCOMING;                                                         \
    STATE_FOR(sought.line, peer_of(&sought), real, on_success)

#define PROBE(real)      PROBE_THEN(real, )
#define MATCH(real)      OWN_STATUS; PROBE_THEN(real, add_match(*message, comm, status))
#define POLL_PROBE(real) POLL_ON(comm_line(comm), real)

#define POLL_MATCH(real)                                                                           \
    OWN_STATUS;                                                                                    \
    POLL_PROBE(real);                                                                              \
    if (SUCCEEDED && *flag)                                                                        \
        add_match(*message, comm, status)

#define RECEIVE_MATCHED(real)                                                                      \
    struct request *match = take_match(message);                                                   \
    call_enter(&call, match ? match->plan.line : NULL,                                             \
               match ? peer_of(&match->plan.receive) : NULL);                                      \
    real;                                                                                          \
    complete_match(match, result);                                                                 \
    call_leave(&call)

#define POST_MATCHED(real)                                                                         \
    struct request *match = take_match(message);                                                   \
    call_enter(&call, match ? match->plan.line : NULL, NULL);                                      \
    real;                                                                                          \
    post_match(match, result, request);                                                            \
    call_leave(&call)

/* Requests */

#define START(count, requests, real)                                                               \
    double before;                                                                                 \
    STATE(NULL, before = recorder_now(); real, start_requests(count, requests, before))

#define START_ONE(real)    START(1, request, real)
#define START_ALL(real)    START(count, requests, real)
#define CANCEL(real)       STATE(NULL, if (request) cancel_request(*request); real, )
#define FREE_REQUEST(real) STATE(NULL, if (request) remove_request(*request); real, )

/* `done` and `places` are those of struct outcome. */
#define COMPLETE(kind, real, count, requests, statuses, ignored, done, places)                     \
    struct completion completion;                                                                  \
    if (!completion_prepare(&completion, count, requests, statuses, statuses == ignored))          \
        return real;                                                                               \
    statuses = completion.results;                                                                 \
    ENTER_##kind;                                                                                  \
    real;                                                                                          \
    kind##_leave(&call, &completion,                                                               \
                 (struct outcome){SUCCEEDED || has_answered(result) ? (done) : 0, places}, result)

#define ENTER_wait wait_enter(&call, &completion)
#define ENTER_test poll_enter(&call, NULL)

#define ONE(kind, real, count, requests, done, place)                                              \
    COMPLETE(kind, real, count, requests, status, MPI_STATUS_IGNORE, done, place)
#define MANY(kind, real, done, places)                                                             \
    COMPLETE(kind, real, count, requests, statuses, MPI_STATUSES_IGNORE, done, places)

#define WAIT_ONE(real)  ONE(wait, real, 1, request, 1, NULL)
#define WAIT_ANY(real)  ONE(wait, real, count, requests, 1, place)
#define WAIT_ALL(real)  MANY(wait, real, count, NULL)
#define WAIT_SOME(real) MANY(wait, real, *done, places)
#define TEST_ONE(real)  ONE(test, real, 1, request, *flag != 0, NULL)
#define TEST_ANY(real)  ONE(test, real, count, requests, *flag != 0, place)
#define TEST_ALL(real)  MANY(test, real, *flag || !SUCCEEDED ? count : 0, NULL)
#define TEST_SOME(real) MANY(test, real, *done, places)

/* Communicators. The origin is taken first, since a callback may free the parent. */

#define MAKE(line_of_parent, origin_of_new, real)                                                  \
    uint64_t origin = origin_of_new;                                                               \
    STATE(line_of_parent, real, add_comm(*new_comm, *new_comm, call.line, origin))

#define MAKE_COMM(real)          MAKE(comm_line(comm), origin_in(comm, MPI_ANY_TAG), real)
#define MAKE_TAGGED_COMM(real)   MAKE(comm_line(comm), origin_in(comm, tag), real)
#define MAKE_BRIDGE(real)        MAKE(comm_line(comm), origin_in(MPI_COMM_NULL, tag), real)
#define MAKE_CONNECTION(real)    MAKE(comm_line(comm), origin_labelled(NULL), real)
#define MAKE_LABELLED_COMM(real) MAKE(NULL, origin_labelled(label), real)

#define POST_DUPLICATE(real)                                                                       \
    STATE(comm_line(comm), real,                                                                   \
          add_comm(*new_comm, comm, call.line, origin_in(comm, MPI_ANY_TAG));                      \
          add_request(*request, &(struct plan){.line = call.line}))

#define FREE_COMM(real)                                                                            \
    MPI_Comm freed = comm ? *comm : MPI_COMM_NULL;                                                 \
    uint64_t moment = book_moment();                                                               \
    STATE(comm_line(freed), real, );                                                               \
    if (SUCCEEDED)                                                                                 \
        remove_comm(freed, moment)

/* Windows and files */

#define MAKE_OBJECT(kind, handle, real)                                                            \
    STATE(comm_line(comm), real, add_object(kind, HANDLE_KEY(*handle), call.line))

#define FREE_OBJECT(kind, handle, real)                                                            \
    uintptr_t freed = handle ? HANDLE_KEY(*handle) : 0;                                            \
    uint64_t moment = book_moment();                                                               \
    STATE(object_line(kind, freed), real, remove_object(kind, freed, moment))

#define WINDOW_LINE          object_line(WINDOW_OBJECT, HANDLE_KEY(window))
#define MAKE_WINDOW(real)    MAKE_OBJECT(WINDOW_OBJECT, window, real)
#define FREE_WINDOW(real)    FREE_OBJECT(WINDOW_OBJECT, window, real)
#define ON_WINDOW(real)      STATE(WINDOW_LINE, real, )
#define POST_ON_WINDOW(real) POST(real, request, .line = WINDOW_LINE)
#define POLL_WINDOW(real)    POLL_ON(WINDOW_LINE, real)

/* MPI-IO is built on MPI's public calls, which are none of the program's. */
#define UNSEEN(real)         own_call_depth++; real; own_call_depth--
#define FILE_LINE            object_line(FILE_OBJECT, HANDLE_KEY(file))
#define OPEN_FILE(real)      MAKE_OBJECT(FILE_OBJECT, file, UNSEEN(real))
#define CLOSE_FILE(real)     FREE_OBJECT(FILE_OBJECT, file, UNSEEN(real))
#define DELETE_FILE(real)    STATE(NULL, UNSEEN(real), )
#define ON_FILE(real)        STATE(FILE_LINE, UNSEEN(real), )
#define POST_ON_FILE(real)   POST(UNSEEN(real), request, .line = FILE_LINE)

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#endif
