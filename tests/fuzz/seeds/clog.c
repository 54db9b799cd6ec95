#include <string.h>

#include "common/store.h"
#include "tests/fuzz/seeds/seeds.h"
#include "tests/support/unit.h"
#include "trace/clog/records.h"

enum { HEADER_SIZE = 24, BLOCK_SIZE = 1024, SEND = -101, RECEIVE = -102 };

struct log {
    uint8_t bytes[2 * BLOCK_SIZE];
    size_t size;
};

static uint8_t *put_record(struct log *log, int32_t type, int32_t rank, size_t body_size)
{
    uint8_t *at = store_i32(store_f64(log->bytes + log->size, (double)log->size / 64), type);
    at = store_i32(store_i32(at, (int32_t)(HEADER_SIZE + body_size) / 8), rank);
    log->size += HEADER_SIZE + body_size;
    return at + 4;
}

static void put_raw(struct log *log, int32_t rank, int32_t event, int32_t data, const char *text)
{
    uint8_t *at = store_i32(store_i32(put_record(log, CLOG_RAW, rank, 32), event), data);
    store_bytes(at + 8, text, strlen(text));
}

static void put_calls(struct log *log)
{
    put_raw(log, 0, 161, 0, "");
    put_raw(log, 0, SEND, 1, "7 512");
    put_raw(log, 0, 162, 0, "");
    put_raw(log, 1, 500, 0, "");
    put_raw(log, 1, RECEIVE, 0, "7 512");
    put_raw(log, 1, 7001, 0, "note");
    put_raw(log, 1, 501, 0, "");
}

static void put_ending(struct log *log)
{
    uint8_t *state = put_record(log, CLOG_STATE_DEFINITION, 0, 56);
    store_bytes(store_i32(store_i32(state + 4, 161), 162) + 4, "blue:gray3", 10);
    store_bytes(state + 40, "SEND", 4);
    store_bytes(store_i32(put_record(log, CLOG_EVENT_DEFINITION, 0, 24), 7001) + 4, "mark", 4);
    put_record(log, CLOG_END_OF_LOG, 0, 0);
}

void write_clog_samples(void)
{
    struct log one = {0};
    put_calls(&one);
    put_ending(&one);
    write_whole_file("one_block.clog", one.bytes, one.size);

    struct log two = {0};
    put_calls(&two);
    put_record(&two, CLOG_MESSAGE, 0, 24);
    put_record(&two, CLOG_COLLECTIVE, 0, 24);
    put_record(&two, CLOG_COMMUNICATOR, 0, 16);
    put_record(&two, CLOG_LOCATION, 0, 48);
    put_record(&two, CLOG_SHIFT, 0, 8);
    put_record(&two, CLOG_END_OF_BLOCK, 0, 0);
    two.size = BLOCK_SIZE;
    put_calls(&two);
    put_ending(&two);
    write_whole_file("two_blocks.clog", two.bytes, two.size);
}
