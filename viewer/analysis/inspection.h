/* All that the file says of one state or event. */
#ifndef VIEWER_ANALYSIS_INSPECTION_H
#define VIEWER_ANALYSIS_INSPECTION_H

#include "viewer/analysis/timelines.h"
#include "viewer/analysis/traffic.h"
#include "viewer/analysis/waits/one_wait.h"

enum { MOST_OWN_MESSAGES = 200 };

struct own_message {
    struct message message;
    bool sent_here, received_here;
    char info[96];
};

struct composite {
    struct occurrence whole;
    char info[256];
    struct occurrence *members; /* NULL if the subject is in no composite */
    size_t member_count, member_room;
};

struct inspection {
    struct occurrence subject;
    const struct timelines *timelines;
    char info[1024];
    struct occurrence *stack; /* the states around it, from the outermost */
    size_t depth;
    double self_time;
    bool self_time_is_exact;
    struct own_message *messages; /* those received, the last sent first; then those sent */
    size_t message_count, message_room;
    bool has_more_messages;
    struct composite composite;
    bool is_partial; /* the trace's patience ran out */
    bool knows_wait;
    struct one_wait waited; /* of the call that it is, or is in */
    int late_pastime;       /* the category that the late rank was in meanwhile, or NONE */
};

/* Reads a bounded amount, however long the state is. */
void inspect(struct inspection *inspection, struct trace *trace, const struct timelines *timelines,
             const struct occurrence *subject);

/* With thousands of ranks every look into the file is slow, so `inspect` leaves this out. */
void inspect_wait(struct inspection *inspection, struct trace *trace);

void inspection_free(struct inspection *inspection);

#endif
