#include "trace/record/job/bare_run.h"

#include "common/bounds.h"
#include "common/store.h"

enum { COMM_AT = 8 };

void bare_run_copy(struct bare_run *run, struct span *from)
{
    struct bare_run own = *run; /* which the stores below cannot alias */
    size_t size =
        span_size(*from) < span_size(*run->room) ? span_size(*from) : span_size(*run->room);
    uint8_t *at = from->at;
    uint8_t *to = run->room->at;
    for (const uint8_t *end = at + size / BARE_SIZE * BARE_SIZE; at < end;
         at += BARE_SIZE, to += BARE_SIZE) {
        if (load_i32(at + CLOG2_TYPE_AT) != CLOG2_BARE || load_i32(at + COMM_AT) != own.comm ||
            (own.allowed && !is_recent(own.allowed, load_i32(at + CLOG2_HEADER_SIZE))))
            break;
        double time = load_f64(at);
        time = max_double(time + (own.offset + own.slope * time), own.last_time);
        if (time > own.until)
            break;
        own.last_time = time;
        memcpy(to, at, BARE_SIZE);
        store_i32(store_f64(to, time), own.new_comm);
    }
    from->at = at;
    run->room->at = to;
    run->last_time = own.last_time;
}
