/* Sends, and the packets that go out and come in. */
#ifndef TRACE_ETL_MSMPI_SENDS_H
#define TRACE_ETL_MSMPI_SENDS_H

#include "trace/etl/msmpi/rank.h"

/* Returns the event's position, or -1 if it gives none that can still be changed. */
int64_t send_message(struct rank *rank, const struct envelope *envelope);

void take_packet_step(struct rank *rank, const struct packet *packet, bool is_hidden);

/* To be told of each packet's send that leaves the window. */
void forget_queued_packet(struct stream *stream, const struct event *event);

#endif
