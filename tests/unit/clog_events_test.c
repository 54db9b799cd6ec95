#include <stdlib.h>

#include "common/memory.h"
#include "common/store.h"
#include "tests/support/event_story.h"
#include "tests/support/unit.h"
#include "trace/clog/events.h"

enum { HEADER = 24, RAW = 1, STATE_DEFINITION = 6, END_OF_BLOCK = -1, END_OF_LOG = -2 };

static struct {
    uint8_t bytes[1 << 18];
    size_t size, block_size;
} made;

static void begin_log(size_t block_size)
{
    memset(&made, 0, sizeof made);
    made.block_size = block_size;
}

static uint8_t *put_header(int32_t type, int32_t rank, size_t body_size)
{
    uint8_t *at = store_i32(store_f64(made.bytes + made.size, (double)made.size / 1e6), type);
    at = store_i32(store_i32(at, (int32_t)(HEADER + body_size) / 8), rank);
    made.size += HEADER + body_size;
    return at + 4;
}

static void end_block(int32_t type)
{
    put_header(type, 0, 0);
    made.size = (made.size + made.block_size - 1) / made.block_size * made.block_size;
}

static uint8_t *put_record(int32_t type, int32_t rank, size_t body_size)
{
    if (made.size % made.block_size + HEADER + body_size + HEADER > made.block_size)
        end_block(END_OF_BLOCK);
    return put_header(type, rank, body_size);
}

static void put_raw(int32_t rank, int32_t id, int32_t data, const char *text)
{
    store_bytes(store_i32(store_i32(put_record(RAW, rank, 32), id), data) + 8, text, strlen(text));
}

static void put_state(int32_t start, int32_t end, const char *name, const char *color)
{
    uint8_t *at = store_i32(store_i32(put_record(STATE_DEFINITION, 0, 56) + 4, start), end) + 4;
    store_bytes(at, color, strlen(color));
    store_bytes(at + 24, name, strlen(name));
}

static void read_first(struct event_story *story, size_t size)
{
    write_whole_file(scratch_path("a.clog"), made.bytes, size);
    event_story_read(story, &clog_format, scratch_path("a.clog"));
}

static void make_many(size_t block_size, int states)
{
    begin_log(block_size);
    for (int i = 0; i < 2 * states; i++)
        put_raw(0, 161 + i % 2, 0, "");
    put_state(161, 162, "SEND", "blue");
    end_block(END_OF_LOG);
}

TEST(states_messages_and_late_definitions)
{
    begin_log(1024);
    put_raw(0, 161, 0, "");
    put_raw(0, -101, 2, "99 12");
    put_raw(0, 162, 0, "");
    put_raw(2, -102, 0, "99 12");
    put_raw(2, 7001, 0, "");
    put_raw(2, 42000, 0, "");
    put_raw(2, 9, 0, "");
    put_state(161, 162, "SEND", "blue:gray3");
    put_state(7001, 42000, "sixteen letters!", "red");
    end_block(END_OF_LOG);
    struct event_story story;
    read_first(&story, made.size);
    assert_string_equal(story.text, "+SEND >2:99:12 -SEND <0:99:12@2 +sixteen letters!@2 "
                                    "-sixteen letters!@2 !UnknownType-5@2");
    assert_int_equal(story_category(&story, "SEND")->index, 81);
    assert_int_equal(story_category(&story, "SEND")->rgb, 0x0000ff);
    assert_int_equal(story_category(&story, "sixteen letters!")->index, 211);
    assert_int_equal(story.log.definitions.views, VIEWS_NONE);
    event_story_free(&story);
}

TEST(any_block_size)
{
    static const size_t sizes[] = {104, 248, 1000, 1024, 4096, 30000, 65536};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        make_many(sizes[i], 700);
        assert_ptr_equal(log_format_of(made.bytes, 65536), &clog_format);
        struct event_story story;
        read_first(&story, made.size);
        require(story.succeeded, "%s", story.error.text);
        assert_int_equal(story.event_count, 1400);
        assert_int_equal(story.log.remarks.count, 0);
        event_story_free(&story);
    }
}

TEST(a_stale_record_after_the_first_block_is_passed_over)
{
    begin_log(1024);
    put_raw(0, 1, 0, "");
    end_block(END_OF_BLOCK);
    memcpy(made.bytes + 960, made.bytes, 56);
    put_raw(0, 2, 0, "");
    end_block(END_OF_LOG);
    struct event_story story;
    read_first(&story, made.size);
    assert_string_equal(story.text, "+UnknownType-1 -UnknownType-1");
    event_story_free(&story);
}

TEST(a_cut_log_gives_its_whole_records)
{
    make_many(1000, 40);
    for (size_t size = 1; size < 4000; size += 13) {
        struct event_story story;
        read_first(&story, size);
        require(story.succeeded, "%s", story.error.text);
        assert_int_equal(story.event_count, size / 1000 * 17 + size % 1000 / 56);
        assert_int_equal(story_remark(&story, "cut short"), 1);
        event_story_free(&story);
    }
}

TEST(damage_gives_events_or_an_offset)
{
    for (uint64_t trial = 1; trial <= 300; trial++) {
        uint64_t seed = trial;
        make_many(1024, 30);
        for (int i = 0; i < 4; i++)
            made.bytes[random_below(&seed, (uint32_t)made.size)] =
                (uint8_t)random_below(&seed, 256);
        struct event_story story;
        read_first(&story, made.size);
        if (!story.succeeded)
            assert_contains(story.error.text, "a.clog: offset ");
        event_story_free(&story);
    }
}

TEST(foreign_files_are_not_claimed)
{
    begin_log(1024);
    assert_false(clog_format.recognises(made.bytes, 65536));
    end_block(END_OF_LOG);
    assert_false(clog_format.recognises(made.bytes, 65536));
    size_t size;
    uint8_t *trace = read_whole_file(DEMO_TRACE, &size);
    for (size_t start = 0; start < size; start++)
        assert_false(clog_format.recognises(trace + start, size - start));
    free(trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_messages_and_late_definitions),
        cmocka_unit_test(any_block_size),
        cmocka_unit_test(a_stale_record_after_the_first_block_is_passed_over),
        cmocka_unit_test(a_cut_log_gives_its_whole_records),
        cmocka_unit_test(damage_gives_events_or_an_offset),
        cmocka_unit_test(foreign_files_are_not_claimed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
