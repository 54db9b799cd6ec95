#include "trace/clog2/tool_text.h"

#include <inttypes.h>

void clog2_print_preamble(struct output *out, const struct clog2_preamble *preamble)
{
    output_safe_text(out, preamble->version);
    output_format(out, "\nis_big_endian = %s\n", preamble->is_big_endian ? "TRUE" : "FALSE");
    output_format(out, "is_finalized = %s\n", preamble->is_finalized ? "TRUE" : "FALSE");
    output_format(out, "num_buffered_blocks = %d\n", preamble->buffered_blocks);
    output_format(out, "block_size = %d\n", preamble->block_size);
    output_format(out, "max_comm_world_size = %d\n", preamble->world_size);
    output_format(out, "max_thread_count = %d\n", preamble->thread_count);
    output_format(out, "known_eventID_start = %d\n", preamble->known_event_start);
    output_format(out, "user_eventID_start = %d\n", preamble->user_event_start);
    output_format(out, "known_solo_eventID_start = %d\n", preamble->known_solo_start);
    output_format(out, "user_solo_eventID_start = %d\n", preamble->user_solo_start);
    output_format(out, "known_stateID_count = %d\n", preamble->known_state_count);
    output_format(out, "user_stateID_count = %d\n", preamble->user_state_count);
    output_format(out, "known_solo_eventID_count = %d\n", preamble->known_solo_count);
    output_format(out, "user_solo_eventID_count = %d\n", preamble->user_solo_count);
    output_format(out, "commIDs_table_file_offset = %" PRId64 "\n", preamble->table_offset);
}

void clog2_print_gid(struct output *out, const struct clog2_gid *gid)
{
    output_format(out, "%d-%f-", gid->random, gid->time);
    output_safe_bytes(out, gid->host, strnlen(gid->host, sizeof gid->host));
}

void clog2_print_comms(struct output *out, const struct clog2_comms *comms)
{
    static const char *const kinds[] = {
        [CLOG2_KIND_INTER] = "InterComm",
        [CLOG2_KIND_INTRA] = "IntraComm",
        [CLOG2_KIND_LOCAL] = "LocalComm",
        [CLOG2_KIND_REMOTE] = "RemoteComm",
    };
    for (size_t i = 0; i < comms->count; i++) {
        const struct clog2_comm *comm = &comms->items[i];
        output_text(out, "GID=");
        clog2_print_gid(out, &comm->gid);
        if (comm->kind >= CLOG2_KIND_INTER && comm->kind <= CLOG2_KIND_REMOTE)
            output_format(out, " LID=%d kind=%-10s\n", comm->id, kinds[comm->kind]);
        else
            output_format(out, " LID=%d kind=Unknown(%d)\n", comm->id, comm->kind);
    }
}
