#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "tests/support/event_story.h"
#include "tests/support/unit.h"
#include "trace/clog2/events.h"
#include "trace/clog2/writer.h"

static struct {
    struct clog2_preamble preamble;
    struct clog2_record records[6000];
    size_t count;
    int32_t comm, rank, thread; /* of the next records */
    struct event_story story;
} made;

static void begin_log(int32_t world_size, bool has_wrappers)
{
    memset(&made, 0, sizeof made);
    made.preamble = clog2_usual_preamble();
    made.preamble.world_size = world_size;
    made.preamble.user_state_count = 2;
    made.preamble.known_solo_count = has_wrappers ? 2 : 0;
    made.preamble.user_solo_count = 0;
}

static struct clog2_record *put(enum clog2_type type)
{
    struct clog2_record *record = &made.records[made.count++];
    *record = (struct clog2_record){.time = (double)made.count,
                                    .type = type,
                                    .comm = made.comm,
                                    .rank = made.rank,
                                    .thread = made.thread};
    return record;
}

static void put_events(const int32_t *ids, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put(CLOG2_BARE)->event = ids[i];
}

#define PUT_EVENTS(...) put_events((int32_t[]){__VA_ARGS__}, COUNT_OF(((int32_t[]){__VA_ARGS__})))

static void put_definition(int32_t start, int32_t end, const char *name, const char *color)
{
    enum clog2_type type = start == end ? CLOG2_EVENT_DEFINITION : CLOG2_STATE_DEFINITION;
    struct clog2_definition *definition = &put(type)->definition;
    *definition = (struct clog2_definition){.event = start, .end_event = end};
    snprintf(definition->name, sizeof definition->name, "%s", name);
    snprintf(definition->color, sizeof definition->color, "%s", color);
}

static void move_to(int32_t comm, int32_t rank, int32_t thread)
{
    made.comm = comm;
    made.rank = rank;
    made.thread = thread;
}

static void put_comm(int32_t world_rank)
{
    struct clog2_record *record = put(CLOG2_COMM);
    record->created.event = CLOG2_INTRA_CREATE;
    record->created.comm = made.comm;
    record->created.rank = made.rank;
    record->created.world_rank = world_rank;
}

static const char *write_log(void)
{
    const char *path = scratch_path("a.clog2");
    struct output_file file;
    struct clog2_writer writer;
    struct error err;
    require(output_file_open(&file, path, &err), "%s", err.text);
    bool ok = clog2_writer_open(&writer, &file, &made.preamble, &err);
    for (size_t i = 0; ok && i < made.count; i++)
        ok = clog2_writer_add(&writer, &made.records[i], &err);
    require(ok && clog2_writer_finish(&writer, &(struct clog2_comms){0}, &err) &&
                output_file_commit(&file, &err),
            "%s", err.text);
    clog2_writer_close(&writer);
    output_file_close(&file);
    return path;
}

static const char *story(void)
{
    event_story_read(&made.story, &clog2_format, write_log());
    require(made.story.succeeded, "%s", made.story.error.text);
    return made.story.text;
}

static const struct category_definition *category(const char *name)
{
    return story_category(&made.story, name);
}

static int free_story(void **fixture __attribute__((unused)))
{
    if (made.story.text)
        event_story_free(&made.story);
    made.story.text = NULL;
    return 0;
}

TEST(indices_follow_the_ranges_and_then_the_definitions)
{
    begin_log(1, true);
    put_definition(602, 603, " solve ", "red");
    put_definition(900, 901, "extra", "blue");
    put_definition(900, 901, "again", "BLUE");
    PUT_EVENTS(-10, 602, 154, 155, 603, 900, 901);
    put_definition(154, 155, "own name", "gold");
    assert_string_equal(story(), "!MPE_Comm_init +solve +own name -own name -solve +again -again");
    assert_int_equal(category("own name")->index, 78);
    assert_int_equal(category("own name")->rgb, 0xffd700);
    assert_int_equal(category("solve")->index, 302);
    assert_int_equal(category("MPE_Comm_init")->index, 303);
    assert_int_equal(category("again")->index, 305);
    assert_int_equal(category("again")->rgb, 0x0000ff);
    assert_int_equal(made.story.log.remarks.count, 0);
}

TEST(undefined_mpi_states_get_their_standard_names)
{
    begin_log(1, true);
    PUT_EVENTS(212, 213, 6, 7);
    assert_string_equal(story(), "+MPI_Waitall -MPI_Waitall +MPI_Alltoall -MPI_Alltoall");
    assert_int_equal(category("MPI_Waitall")->rgb, 0xff4500);
    assert_contains(category("MPI_Alltoall")->format, "recv_msg_sz/p=%d");
}

TEST(without_the_wrappers_those_ids_are_the_programs_own)
{
    begin_log(1, false);
    PUT_EVENTS(2, 4, 5, 3, 560, 561);
    assert_string_equal(story(), "+UnknownType-2 +UnknownType-3 -UnknownType-3 -UnknownType-2 "
                                 "+CLOG_Buffer_write2disk -CLOG_Buffer_write2disk");
    assert_int_equal(category("UnknownType-3")->rgb, 0x0033ff); /* it ended first */
    assert_int_equal(category("UnknownType-2")->rgb, 0x9933ff);
}

TEST(a_definition_may_come_after_its_events)
{
    begin_log(1, false);
    PUT_EVENTS(90001, 77, 600, 1, 2, 90000, 600);
    put_definition(90001, 90000, "far", "red");
    put_definition(77, 77, "note", "red");
    put_definition(600, 600, "tick", "red");
    put_definition(1, 2, "odd", "red");
    assert_string_equal(story(), "+far !note !tick +odd -odd -far !tick");
    assert_int_equal(made.story.log.remarks.count, 0);
}

TEST(ids_that_are_never_defined_are_states_in_pairs_and_else_marks)
{
    begin_log(1, false);
    PUT_EVENTS(700, 701, 702, 5000, 5001, INT32_MIN, INT32_MAX, 0, -1);
    assert_string_equal(story(), "+UnknownType-303 -UnknownType-303 !UnknownType-304 "
                                 "!UnknownType-305 !UnknownType-306 !UnknownType-307 "
                                 "!UnknownType-308 !UnknownType-1");
    assert_int_equal(story_remark(&made.story, "Made up names"), 7);
    assert_int_equal(story_remark(&made.story, "usable ID"), 1);
}

TEST(a_flood_of_ids_makes_no_flood_of_categories)
{
    begin_log(1, false);
    for (int32_t i = 0; i < 5000; i++)
        PUT_EVENTS(100000 + 7 * i);
    story();
    assert_int_equal(made.story.log.definitions.category_count, 4096);
    assert_int_equal(story_remark(&made.story, "usable ID"), 5000 - 4096);
}

TEST(absurd_ranges_cost_nothing)
{
    begin_log(INT32_MAX, true);
    made.preamble.thread_count = INT32_MAX;
    made.preamble.known_state_count = made.preamble.user_solo_count = INT32_MAX;
    made.preamble.user_event_start = INT32_MAX;
    move_to(INT32_MAX, INT32_MAX, INT32_MAX);
    PUT_EVENTS(INT32_MAX, 4, 5000);
    story();
    assert_int_equal(made.story.event_count, 3);
}

TEST(cargo_messages_and_what_is_skipped)
{
    begin_log(2, true);
    for (int i = 0; i < 4; i++) {
        struct clog2_record *record = put(CLOG2_CARGO);
        record->event = 160 + i % 2;
        record->cargo[0] = (uint8_t)('a' + i);
    }
    for (int32_t event = CLOG2_SEND; event >= CLOG2_RECEIVE - 1; event--) {
        struct clog2_record *record = put(CLOG2_MESSAGE);
        record->message.event = event;
        record->message.rank = 1;
        record->message.tag = 7;
        record->message.size = 512;
    }
    put(CLOG2_BARE)->time = NAN;
    put(CLOG2_BARE)->time = -1e300;
    assert_string_equal(story(), "+MPI_Send=a -MPI_Send=b +MPI_Send=c -MPI_Send=d "
                                 ">1:7:512 <1:7:512");
    assert_int_equal(story_remark(&made.story, "neither sent nor received"), 1);
    assert_int_equal(story_remark(&made.story, "valid time"), 2);
}

TEST(lines_are_numbered_by_communicator_rank_and_thread)
{
    begin_log(4, true);
    made.preamble.thread_count = 3;
    move_to(5, 1, 2);
    put_comm(3);
    put_comm(2);
    PUT_EVENTS(-10);
    move_to(0, 3, 2);
    PUT_EVENTS(-10);
    move_to(6, 1, 0);
    PUT_EVENTS(-10);
    assert_string_equal(story(), "!MPE_Comm_init@65 !MPE_Comm_init@11 !MPE_Comm_init@75");
    const struct line_definition *lines = made.story.log.definitions.lines;
    assert_int_equal(lines[0].world_rank, 3);
    assert_int_equal(lines[0].stack, lines[1].stack);
    assert_int_equal(lines[2].world_rank, 1);
    assert_int_equal(story_remark(&made.story, "without a communicator"), 1);
    assert_int_equal(made.story.log.definitions.views, VIEWS_OF_THREADS);
}

TEST(line_ids_stay_unique_where_the_formula_fails)
{
    begin_log(65536, true);
    static const int32_t places[][3] = {{0, 1, 0},     {65536, 1, 0},     {32768, 0, 0},
                                        {0, 0, 1},     {32767, 65534, 0}, {1, 0, 0},
                                        {0, 65536, 0}, {-1, -1, -1}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        move_to(places[i][0], places[i][1], places[i][2]);
        PUT_EVENTS(-10);
    }
    story(); /* checks that they differ */
    const struct definitions *definitions = &made.story.log.definitions;
    assert_int_equal(definitions->line_count, COUNT_OF(places));
    assert_int_equal(definitions->lines[5].id, 65536);
    for (size_t i = 0; i < definitions->line_count; i++)
        assert_true(definitions->lines[i].id >= 0);
}

TEST(any_mix_of_definitions_and_events_keeps_the_promises)
{
    static const int32_t ids[] = {-10, -9, -1, 0, 1, 2, 3, 560, 561, 600, 601, 602, 700, 701, 9999};
    for (uint64_t trial = 1; trial <= 300; trial++) {
        uint64_t seed = trial;
        size_t events = 0;
        begin_log(1, trial % 2);
        for (int i = 0; i < 30; i++) {
            int32_t id = ids[random_below(&seed, COUNT_OF(ids))];
            if (random_below(&seed, 5) == 0) {
                put_definition(id, ids[random_below(&seed, COUNT_OF(ids))], "name", "");
            } else {
                PUT_EVENTS(id);
                events++;
            }
        }
        story();
        assert_int_equal(made.story.event_count + (size_t)story_remark(&made.story, "usable ID"),
                         events);
        free_story(NULL);
    }
}

#define CASE(name) cmocka_unit_test_teardown(name, free_story)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(indices_follow_the_ranges_and_then_the_definitions),
        CASE(undefined_mpi_states_get_their_standard_names),
        CASE(without_the_wrappers_those_ids_are_the_programs_own),
        CASE(a_definition_may_come_after_its_events),
        CASE(ids_that_are_never_defined_are_states_in_pairs_and_else_marks),
        CASE(a_flood_of_ids_makes_no_flood_of_categories),
        CASE(absurd_ranges_cost_nothing),
        CASE(cargo_messages_and_what_is_skipped),
        CASE(lines_are_numbered_by_communicator_rank_and_thread),
        CASE(line_ids_stay_unique_where_the_formula_fails),
        CASE(any_mix_of_definitions_and_events_keeps_the_promises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
