#include <math.h>

#include "tests/support/unit.h"
#include "viewer/ui/pace.h"

enum { SECONDS = 20, TICKS = 1000 * SECONDS, TICKS_A_KEY = 33, KEYS = TICKS / TICKS_A_KEY };

struct link {
    double rate, round_trip;
    int answers; /* after so many, the terminal is silent */
};

struct outcome {
    int frames;
    double longest_queue; /* in bytes, ahead of a new frame */
};

/* Holds a key on a simulated clock, after a whole picture that has had time to cross. */
static struct outcome hold_key(struct link link, size_t frame_bytes)
{
    static double answer_at[KEYS + 3];
    struct pace pace = {0};
    struct outcome outcome = {0};
    double free_at = 12000 / link.rate;
    pace_request(&pace, 0, 0);
    pace_request(&pace, 12000, 0);
    pace_answer(&pace, link.round_trip);
    double start = free_at + link.round_trip;
    pace_answer(&pace, start);
    int asked = 0;
    int answered = 0;
    bool is_stale = false;
    for (int tick = 0; tick < TICKS; tick++) {
        double now = start + tick / 1000.0;
        for (; answered < asked && answered < link.answers && answer_at[answered] <= now;
             answered++)
            pace_answer(&pace, now);
        is_stale |= tick % TICKS_A_KEY == 0;
        if (!is_stale || pace_wait(&pace, now) > 0)
            continue;
        is_stale = false;
        outcome.frames++;
        outcome.longest_queue = fmax(outcome.longest_queue, (free_at - now) * link.rate);
        free_at = fmax(free_at, now) + (double)frame_bytes / link.rate;
        if (pace_request(&pace, frame_bytes, now))
            answer_at[asked++] = free_at + link.round_trip;
    }
    return outcome;
}

TEST(a_slow_link_is_kept_full_and_has_no_queue)
{
    static const struct link links[] = {
        {125000, 0.2, KEYS}, {125000, 0.01, KEYS}, {125000, 0.6, KEYS}, {7000, 0.1, KEYS}};
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        struct outcome outcome = hold_key(links[i], 12000);
        require(outcome.longest_queue < 2000, "link %zu queued %g", i, outcome.longest_queue);
        require(outcome.frames * 12000.0 > 0.9 * SECONDS * links[i].rate, "link %zu had %d frames",
                i, outcome.frames);
    }
}

TEST(distance_alone_costs_no_frames)
{
    assert_true(hold_key((struct link){1e7, 0.3, KEYS}, 12000).frames >= KEYS);
    assert_true(hold_key((struct link){125000, 0.2, KEYS}, 200).frames >= KEYS);
}

TEST(a_terminal_that_falls_silent_is_given_up)
{
    assert_true(hold_key((struct link){1e7, 0.01, 5}, 12000).frames > KEYS * 8 / 10);
}

TEST(one_that_never_answers_is_not_waited_for_nor_asked_for_ever)
{
    struct pace pace = {0};
    int asked = 0;
    for (int second = 0; second < 1000; second++) {
        assert_true(pace_wait(&pace, second) == 0);
        asked += pace_request(&pace, 12000, second);
    }
    assert_int_equal(asked, MOST_REQUESTS);
    assert_true(pace_patience(&pace) < 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_link_is_kept_full_and_has_no_queue),
        cmocka_unit_test(distance_alone_costs_no_frames),
        cmocka_unit_test(a_terminal_that_falls_silent_is_given_up),
        cmocka_unit_test(one_that_never_answers_is_not_waited_for_nor_asked_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
