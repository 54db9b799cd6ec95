/* Small jobs written event by event, for what the simulator's programs never do. */
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "tests/support/unit.h"
#include "trace/etl/bytes.h"
#include "trace/etl/msmpi/job.h"
#include "trace/etl/msmpi/manifest.h"

// clang-format off
enum {
    BARRIER = 163, COMM_CREATE = 202, COMM_FREE = 208, COMM_RANK = 217, COMM_SPLIT = 232,
    TYPE_VECTOR = 331, CANCEL = 493, IRECV = 508, RECV = 523,
    RECV_INIT = 526, SEND = 541, SEND_INIT = 544, STARTALL = 562,
    WAIT = 568, WAITALL = 571, WAITANY = 574,
    CART_SUB = 862, QUEUE = 894, INLINE = 900, DONE = 909, HEAD = 912, PACKET = 915,
    SEND_MESSAGE = 921, RECEIVE_MESSAGE = 922, MPROBE = 963, MRECV = 966, IBARRIER = 972,
};
// clang-format on
enum { WORLD = HANDLE_WORLD, INT = 0x4c000405, RANKS = 4, LIBRARY_TAG = INT32_MIN + 32 };
enum { ONE_ELEMENT = INT32_MAX, FIRST_BUFFER = 512 }; /* the first stands for an array's count */

/* One 32-bit file with all ranks. Its clock counts the seconds, and so the events. */
static struct {
    uint8_t bytes[1 << 21];
    size_t size;
    int64_t now;
    uint32_t rank;
} made;

static void put_event(int id, const int32_t *fields, size_t count)
{
    uint8_t *start = made.bytes + made.size;
    uint8_t *at = start + 80;
    for (size_t i = 0; i < count; i++) {
        etl_store_u32(at, fields[i] == ONE_ELEMENT ? 1 : (uint32_t)fields[i]);
        at += fields[i] == ONE_ELEMENT ? 1 : 4;
    }
    etl_store_u32(start, 0xc0120000 | (uint32_t)(at - start));
    etl_store_u32(start + 12, 100 + made.rank);
    etl_store_i64(start + 16, ++made.now);
    static const uint8_t provider[] = {0xbf, 0xc0, 0x09, 0x5b, 0x3f, 0x45, 0xe6, 0x43,
                                       0xb3, 0x44, 0x43, 0x51, 0x48, 0xa1, 0x44, 0x43};
    memcpy(start + 24, provider, sizeof provider);
    etl_store_u16(start + 40, (uint16_t)id);
    made.size += (size_t)(at - start + 7) / 8 * 8;
}

#define LOG(id, ...) put_event(id, (int32_t[]){__VA_ARGS__}, COUNT_OF(((int32_t[]){__VA_ARGS__})))
#define LEAVE(id, ...) LOG((id) + 1, __VA_ARGS__)

static void begin_job(void)
{
    memset(&made, 0, sizeof made);
    etl_store_u32(made.bytes, FIRST_BUFFER);
    etl_store_u32(made.bytes + 0x30, 72 + 312);
    etl_store_u32(made.bytes + 72, 0xc0010002);
    etl_store_u16(made.bytes + 76, 312);
    uint8_t *header = made.bytes + 104;
    etl_store_u32(header, sizeof made.bytes);
    etl_store_u32(header + 4, 0x05010206);
    etl_store_u32(header + 12, 1);
    etl_store_u32(header + 36, 2);
    etl_store_u32(header + 44, 4);
    etl_store_i64(header + 248, 1);
    etl_store_i64(header + 256, 130000000000000000);
    etl_store_u32(header + 264, 1);
    made.size = FIRST_BUFFER + 72;
    for (made.rank = 0; made.rank < RANKS; made.rank++) {
        LOG(COMM_RANK, WORLD);
        LEAVE(COMM_RANK, (int32_t)made.rank);
    }
    made.rank = 0;
    made.now = 100;
}

static const char *write_job(void)
{
    etl_store_u32(made.bytes + FIRST_BUFFER, (uint32_t)made.size - FIRST_BUFFER);
    etl_store_u32(made.bytes + FIRST_BUFFER + 0x30, (uint32_t)made.size - FIRST_BUFFER);
    write_whole_file(scratch_path("job.etl"), made.bytes, made.size);
    return scratch_path("job.etl");
}

static void tell_event(FILE *out, const struct msmpi_job *job, const struct event *event)
{
    static const char *const names[] = {
        [EVENT_SEND] = "to", [EVENT_RECEIVE] = "from", [EVENT_PACKET_SEND] = "packet to"};
    if (event->kind < COUNT_OF(names) && names[event->kind])
        fprintf(out, "%.0f %s %d tag %d size %d; ", event->time - 100, names[event->kind],
                job->communicators[event->peer.communicator].members[event->peer.rank], event->tag,
                (int)event->size);
}

static void tell_node(FILE *out, const struct msmpi_job *job, const char *path, int64_t limit)
{
    for (size_t id = 1; id < job->communicator_count; id++)
        for (int32_t i = 0; i < job->communicators[id].size; i++)
            fprintf(out, "%d%s", job->communicators[id].members[i],
                    i + 1 < job->communicators[id].size ? "," : "; ");
    struct event_log log;
    struct error err;
    struct event event;
    if (msmpi_open_node(&log, job, 0, path, (struct msmpi_options){limit, false}, &err))
        for (size_t count; event_log_read(&log, &event, 1, &count, &err) && count > 0;) {
            require(event.line < log.definitions.line_count, "an event is on no line");
            tell_event(out, job, &event);
        }
    for (size_t i = 0; i < log.remarks.count; i++)
        fprintf(out, "%s: %d; ", log.remarks.items[i].text, (int)log.remarks.items[i].count);
    event_log_close(&log);
}

/* The communicators, messages and remarks, or the error. Times count from the first own event. */
static const char *story_of(const char *path, int64_t limit)
{
    static char text[1 << 17];
    text[0] = '\0';
    FILE *out = fmemopen(text, sizeof text - 1, "w");
    struct msmpi_survey survey;
    struct msmpi_job job = {0};
    struct error err;
    if (msmpi_survey_file(path, limit, &survey, &(struct progress){0}, &err) &&
        msmpi_job_build(&job, &survey, &path, 1, &err))
        tell_node(out, &job, path, limit);
    else
        fputs(err.text, out);
    fclose(out);
    msmpi_job_free(&job);
    free(survey.bytes);
    return text;
}

#define assert_story(expected) assert_string_equal(story_of(write_job(), 0), expected)

/* Each of these takes two events. */

static void irecv(int32_t source, int32_t tag, int32_t handle)
{
    LOG(IRECV, 0, 1, INT, source, tag, WORLD);
    LEAVE(IRECV, handle);
}

static void waitall(int32_t count, int32_t first)
{
    LOG(WAITALL, count, ONE_ELEMENT, first);
    LEAVE(WAITALL, 0, count);
}

static void arrive(int32_t source)
{
    LOG(PACKET, source, 0, 1, PACKET_EAGER);
    LOG(DONE, source, 0, 1);
}

/* Takes three, and ignores the status. */
static void receive(int32_t source, int32_t tag)
{
    LOG(RECV, 0, 1, INT, source, tag, WORLD);
    LOG(RECEIVE_MESSAGE, WORLD, 0, source, tag, INT, 0, 1);
    LEAVE(RECV, 0);
}

TEST(a_waitall_of_some_requests_ends_only_those_that_are_proven)
{
    begin_job();
    irecv(1, 5, 1);
    irecv(2, 5, 2);
    irecv(3, 5, 3);
    waitall(2, 1);
    irecv(RANK_NOBODY, 5, 2);
    assert_story("8 from 1 tag 5 size 4; 8 from 2 tag 5 size 4; "
                 "Skipped receives whose end the trace does not show: 1; ");
}

TEST(packets_overrule_the_guess_that_all_requests_ended)
{
    begin_job();
    irecv(1, 5, 1);
    irecv(2, 5, 2);
    arrive(1);
    waitall(2, 1); /* its second request is null */
    arrive(2);
    LOG(WAIT, 2);
    LEAVE(WAIT, 0);
    assert_story("8 from 1 tag 5 size 4; 12 from 2 tag 5 size 4; ");
}

TEST(a_status_tells_which_receive_a_waitany_ended)
{
    begin_job();
    irecv(1, 5, 1);
    irecv(2, 5, 2);
    irecv(3, 5, 3);
    for (int32_t source = 3; source > 0; source--) {
        LOG(WAITANY, 3, ONE_ELEMENT, 1);
        LEAVE(WAITANY, source - 1, 2, 0, source, 5, 0);
    }
    assert_story("8 from 3 tag 5 size 2; 10 from 2 tag 5 size 2; 12 from 1 tag 5 size 2; ");
}

TEST(a_blind_receive_gets_the_source_that_later_receives_leave)
{
    begin_job();
    arrive(1);
    arrive(2);
    receive(RANK_ANY, 5);
    assert_story("Skipped wildcard receives whose source or tag the trace does not show: 1; ");
    receive(1, 6);
    assert_story("7 from 2 tag 5 size 4; 10 from 1 tag 6 size 4; ");
}

TEST(a_blind_receive_is_not_credited_before_its_data_came)
{
    begin_job();
    arrive(1); /* with tag 6 */
    arrive(2);
    receive(RANK_ANY, 5);
    arrive(1);
    receive(RANK_ANY, 5);
    receive(1, 6);
    assert_story("7 from 2 tag 5 size 4; 12 from 1 tag 5 size 4; 15 from 1 tag 6 size 4; ");
}

TEST(persistent_matched_and_cancelled_receives_are_followed)
{
    begin_job();
    for (int32_t source = 1; source <= 2; source++) {
        LOG(RECV_INIT, 0, 1, INT, source, 5, WORLD);
        LEAVE(RECV_INIT, source);
    }
    LOG(STARTALL, 2, ONE_ELEMENT, 1);
    LOG(RECEIVE_MESSAGE, WORLD, 0, 1, 5, INT, 0, 1);
    LOG(RECEIVE_MESSAGE, WORLD, 0, 2, 5, INT, 0, 1);
    LEAVE(STARTALL, 0);
    waitall(2, 1);
    LOG(MPROBE, RANK_ANY, TAG_ANY, WORLD);
    LEAVE(MPROBE, 9, 8, 0, 3, 7, 0);
    LOG(MRECV, 0, 2, INT, 9);
    LEAVE(MRECV, 0);
    irecv(1, 5, 4);
    LOG(CANCEL, 4);
    LEAVE(CANCEL, 0);
    LOG(WAIT, 4);
    LEAVE(WAIT, 0, INT32_MIN, 0, 0, 0);
    assert_story("10 from 1 tag 5 size 4; 10 from 2 tag 5 size 4; 14 from 3 tag 7 size 8; ");
}

TEST(a_startall_of_thousands_gives_each_send_once)
{
    enum { SENDS = 3000 };
    begin_job();
    for (int32_t tag = 1; tag <= SENDS; tag++) {
        LOG(SEND_INIT, 0, 1, INT, 1, tag, WORLD);
        LEAVE(SEND_INIT, tag);
    }
    LOG(STARTALL, SENDS, ONE_ELEMENT, 1);
    LEAVE(STARTALL, 0);
    const char *story = story_of(write_job(), 0);
    for (int tag = 1; tag <= SENDS; tag++) {
        char send[64];
        size_t size = (size_t)sprintf(send, "%d to 1 tag %d size 4; ", 2 * SENDS + 1, tag);
        require(strncmp(story, send, size) == 0, "%.40s, not %s", story, send);
        story += size;
    }
    assert_string_equal(story, "");
}

TEST(a_non_blocking_collective_receives_until_it_is_waited_for)
{
    begin_job();
    LOG(IBARRIER, WORLD);
    LOG(RECEIVE_MESSAGE, WORLD, 0, 1, LIBRARY_TAG, INT, 0, 0);
    LEAVE(IBARRIER, 1);
    LOG(WAIT, 1);
    LEAVE(WAIT, 0);
    assert_story("5 from 1 tag -2147483616 size 0; ");
}

TEST(arguments_stand_in_for_message_events)
{
    begin_job();
    LOG(TYPE_VECTOR, 2, 3, 9, INT);
    LEAVE(TYPE_VECTOR, 77);
    LOG(SEND, 0, 2, 77, 1, 5, WORLD);
    LEAVE(SEND, 0);
    LOG(SEND, 0, 1, INT, RANK_NOBODY, 5, WORLD);
    LEAVE(SEND, 0);
    LOG(SEND, 0, 1, INT, 2, 5, WORLD);
    LOG(SEND + 2, 1, 0);
    assert_story("3 to 1 tag 5 size 48; Found calls that returned an error: 1; ");
}

TEST(a_packet_leaves_when_written_and_tells_a_hidden_size)
{
    begin_job();
    LOG(SEND_MESSAGE, WORLD, 1, 0, 5, 77, 0, 1);
    LOG(QUEUE, 0, 1, 1, 1, 140, PACKET_EAGER);
    LOG(QUEUE, 0, 2, 1, 1, 40, PACKET_EAGER);
    LOG(HEAD, 0, 1, 1, 1, 140, PACKET_EAGER);
    assert_story("1 to 1 tag 5 size 100; 3 packet to 2 tag 1 size 40; "
                 "4 packet to 1 tag 1 size 140; ");
}

static void create(int call, int32_t handle, int32_t own_rank)
{
    LOG(call, WORLD, 0);
    LEAVE(call, handle);
    LOG(COMM_RANK, handle);
    LEAVE(COMM_RANK, own_rank);
}

TEST(communicators_are_rebuilt_whatever_their_handles)
{
    begin_job();
    for (int32_t rank = 0; rank < RANKS; rank++) {
        made.rank = (uint32_t)rank;
        LOG(COMM_SPLIT, WORLD, rank / 2, -rank);
        LEAVE(COMM_SPLIT, 50 + rank);
        LOG(COMM_FREE, 50 + rank);
        LEAVE(COMM_FREE, 0);
        create(COMM_CREATE, rank > 0 ? 50 + rank : HANDLE_NO_COMMUNICATOR, 3 - rank);
        create(CART_SUB, 60, rank / 2);
    }
    assert_story("1,0; 3,2; 3,2,1; 0,2; 1,3; ");
}

TEST(lost_enters_and_leaves_are_counted)
{
    begin_job();
    LEAVE(SEND, 0);
    LOG(BARRIER, WORLD);
    LOG(BARRIER, WORLD);
    LEAVE(BARRIER, 0);
    assert_story("Skipped ends without a start: 1; Ended calls whose end was lost: 1; ");
}

TEST(a_limit_ends_the_reading)
{
    begin_job();
    receive(1, 5);
    receive(2, 5);
    assert_string_equal(story_of(write_job(), 1 + 2 * RANKS + 3), "3 from 1 tag 5 size 4; ");
    assert_contains(story_of(write_job(), 1), "events begin after the first 1 records");
}

static int32_t random_field(uint64_t *seed)
{
    static const int32_t odd[] = {WORLD,       WORLD,     WORLD,    HANDLE_SELF, INT,
                                  ONE_ELEMENT, INT32_MIN, RANK_ANY, RANK_NOBODY, INT32_MAX - 1};
    uint32_t pick = random_below(seed, 30);
    return pick < COUNT_OF(odd) ? odd[pick] : (int32_t)(pick % RANKS);
}

static void put_random_event(uint64_t *seed, int id)
{
    int32_t fields[14];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i] = random_field(seed);
    if (id >= QUEUE && id <= PACKET) /* a rank that the job lacks would end it early */
        for (size_t i = 0; i < 2; i++)
            fields[i] = (int32_t)random_below(seed, RANKS);
    put_event(id, fields, random_below(seed, 20) ? COUNT_OF(fields) : 1);
}

TEST(nonsense_and_damage_are_survived)
{
    static const int inner[] = {QUEUE, INLINE, DONE, HEAD, PACKET, SEND_MESSAGE, RECEIVE_MESSAGE};
    for (uint64_t round = 0; round < 120; round++) {
        uint64_t seed = round;
        begin_job();
        for (int calls = round < 4 ? 3000 : 300; calls > 0;) {
            int id = (int)random_below(&seed, MSMPI_ID_LIMIT);
            if (!msmpi_functions[id].role || msmpi_functions[id].role == ROLE_COMM_SIZE)
                continue;
            made.rank = random_below(&seed, RANKS);
            put_random_event(&seed, id);
            put_random_event(&seed, inner[random_below(&seed, COUNT_OF(inner))]);
            put_random_event(&seed, id + (random_below(&seed, 10) ? 1 : 2));
            calls--;
        }
        for (uint64_t flips = round % 2 * round; flips > 0; flips--)
            made.bytes[random_below(&seed, (uint32_t)made.size)] =
                (uint8_t)random_below(&seed, 256);
        const char *story = story_of(write_job(), 0);
        require(round % 2 || !strstr(story, "job.etl"), "round %d: %s", (int)round, story);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_waitall_of_some_requests_ends_only_those_that_are_proven),
        cmocka_unit_test(packets_overrule_the_guess_that_all_requests_ended),
        cmocka_unit_test(a_status_tells_which_receive_a_waitany_ended),
        cmocka_unit_test(a_blind_receive_gets_the_source_that_later_receives_leave),
        cmocka_unit_test(a_blind_receive_is_not_credited_before_its_data_came),
        cmocka_unit_test(persistent_matched_and_cancelled_receives_are_followed),
        cmocka_unit_test(a_startall_of_thousands_gives_each_send_once),
        cmocka_unit_test(a_non_blocking_collective_receives_until_it_is_waited_for),
        cmocka_unit_test(arguments_stand_in_for_message_events),
        cmocka_unit_test(a_packet_leaves_when_written_and_tells_a_hidden_size),
        cmocka_unit_test(communicators_are_rebuilt_whatever_their_handles),
        cmocka_unit_test(lost_enters_and_leaves_are_counted),
        cmocka_unit_test(a_limit_ends_the_reading),
        cmocka_unit_test(nonsense_and_damage_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
