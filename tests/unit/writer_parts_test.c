/* The containers beneath the writer and the matchers, each against a plain model. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "slog2/write/sorter.h"
#include "tests/support/unit.h"
#include "trace/message_matcher.h"

TEST(a_key_table_agrees_with_an_array_through_puts_and_removals)
{
    enum { KEYS = 500 };
    uint32_t model[KEYS];
    memset(model, 0xff, sizeof model);
    struct key_table table = {0};
    uint64_t seed = 1;
    for (uint32_t step = 0; step < 100000; step++) {
        uint32_t which = random_below(&seed, KEYS);
        struct key key = {which % 7, which / 7 % 5, which / 35};
        assert_int_equal(key_table_find(&table, key), model[which]);
        if (table.slots && model[which] != KEY_ABSENT && random_below(&seed, 2)) {
            key_table_remove(&table, key_table_slot(&table, key));
            model[which] = KEY_ABSENT;
        } else {
            assert_true(key_table_put(&table, key, step));
            model[which] = step;
        }
    }
    key_table_free(&table);
}

/* Even, in bursts within bursts, or all the same. */
static double random_start(uint64_t *seed, uint64_t shape)
{
    double even = random_below(seed, 1000);
    return shape == 0   ? even
           : shape == 1 ? ldexp(1 + even / 1000, -(int)random_below(seed, 900))
                        : 5;
}

static bool is_in_order(struct slog2_span a, struct slog2_span b)
{
    return a.start < b.start || (a.start == b.start && a.end >= b.end);
}

TEST(a_pile_sorts_whatever_the_spread_of_its_starts)
{
    struct sort_space space = {0};
    for (uint64_t round = 0; round < 30; round++) {
        uint64_t seed = round;
        struct pile pile = {0};
        uint64_t count = random_below(&seed, round < 24 ? 2000 : round < 27 ? 50000 : 200000);
        for (uint64_t i = 0; i < count; i++) {
            double start = random_start(&seed, round % 3);
            assert_non_null(
                pile_add(&pile, (struct slog2_span){start, start + random_below(&seed, 4)}, 1));
        }
        assert_true(pile_sort(&pile, &space));
        uint64_t offsets = 0;
        for (size_t i = 0; i < pile.count; i++) {
            assert_true(i == 0 || is_in_order(pile.entries[i - 1].span, pile.entries[i].span));
            offsets += pile.entries[i].offset + 1;
        }
        assert_int_equal(offsets, count * (count + 1) / 2);
        pile_free(&pile);
    }
    sort_space_free(&space);
}

TEST(the_sorter_merges_more_runs_than_it_opens_at_once)
{
    enum { RECORDS = 3000 };
    struct sorter sorter = {.spool.path = scratch_path("sorted"), .run_size = 300};
    struct error err;
    uint64_t seed = 2;
    for (int i = 0; i < RECORDS; i++) {
        double start = random_below(&seed, 100000);
        uint8_t *at =
            sorter_add(&sorter, (struct slog2_span){start, start}, i == 9 ? 70000 : 100, &err);
        require(at, "%s", err.text);
        memcpy(at, &start, sizeof start);
    }
    require(sorter_sort(&sorter, &err), "%s", err.text);
    int count = 0;
    struct sorted_record record;
    double last = 0;
    while (sorter_next(&sorter, &record, &err) && record.bytes) {
        assert_memory_equal(record.bytes, &record.span.start, sizeof last);
        assert_true(record.span.start >= last);
        last = record.span.start;
        count++;
    }
    assert_int_equal(count, RECORDS);
    sorter_free(&sorter);
}

/* The k-th send of a channel belongs to its k-th receive, whichever comes first. */
TEST(messages_match_oldest_first_in_memory_for_those_in_flight)
{
    enum { CHANNELS = 6, EVENTS = 20000 };
    int sent[CHANNELS] = {0};
    int received[CHANNELS] = {0};
    struct message_matcher matcher = {0};
    uint64_t seed = 3;
    int matched = 0;
    for (int i = 0; i < EVENTS; i++) {
        int channel = (int)random_below(&seed, CHANNELS);
        bool sends = random_below(&seed, 2);
        struct endpoint from = {0, channel % 2};
        struct endpoint to = {0, 1 - channel % 2};
        int number = sends ? sent[channel]++ : received[channel]++;
        struct event event = {.time = number, .kind = sends ? EVENT_SEND : EVENT_RECEIVE};
        event.peer = sends ? to : from;
        event.tag = channel / 2;
        event.size = sends ? 100 + number : 0;
        struct matched_message message;
        bool completes = message_match(&matcher, sends ? from : to, &event, &message);
        assert_int_equal(completes, sent[channel] > number && received[channel] > number);
        assert_true(!completes || (message.send_time == number && message.receive_time == number &&
                                   message.size == 100 + number));
        matched += completes;
    }
    assert_int_equal(matcher.waiting_sends + matcher.waiting_receives, EVENTS - 2 * matched);
    assert_in_range(matcher.end_count, 1, EVENTS / 10);
    message_matcher_free(&matcher);
}

TEST(channels_that_are_used_once_leave_only_a_few_slots_behind)
{
    enum { MESSAGES = 20000 };
    struct message_matcher matcher = {0};
    struct matched_message message;
    for (int32_t tag = 0; tag < MESSAGES; tag++) {
        struct event send = {tag, EVENT_SEND, .peer = {0, 1}, .tag = tag};
        struct event receive = {tag + 0.5, EVENT_RECEIVE, .peer = {0, 0}, .tag = tag};
        assert_false(message_match(&matcher, receive.peer, &send, &message));
        assert_true(message_match(&matcher, send.peer, &receive, &message));
        assert_true(message.send_time == tag);
    }
    assert_in_range(matcher.channels.count, 0, MESSAGES / 20);
    assert_false(next_lone_send(&matcher, &(size_t){0}, &(struct lone_send){0}));
    message_matcher_free(&matcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_table_agrees_with_an_array_through_puts_and_removals),
        cmocka_unit_test(a_pile_sorts_whatever_the_spread_of_its_starts),
        cmocka_unit_test(the_sorter_merges_more_runs_than_it_opens_at_once),
        cmocka_unit_test(messages_match_oldest_first_in_memory_for_those_in_flight),
        cmocka_unit_test(channels_that_are_used_once_leave_only_a_few_slots_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
