/* Clocks fitted to seeded traffic whose true times are known. */
#include <math.h>

#include "sync/fit.h"
#include "tests/support/unit.h"

enum { MOST_CLOCKS = 24, MESSAGES = 6000, SEEDS = 25 };
#define DURATION 10.0

enum pattern { ANY_PAIR, CHAIN, RING, LAST_ONLY_RECEIVES };

struct world {
    uint32_t count;
    double offsets[MOST_CLOCKS], drifts[MOST_CLOCKS];
    double bend; /* added to the last clock's drift from half-way on */
    struct {
        uint32_t from, to;
        struct passage passage;
    } messages[MESSAGES];
    struct evidence evidence;
    struct fit fit;
};

static struct world world;

static double uniform(uint64_t *seed)
{
    return random_below(seed, 1 << 30) / (double)(1 << 30);
}

static double reading(uint32_t clock, double time)
{
    double bent = clock + 1 == world.count ? world.bend * fmax(time - DURATION / 2, 0) : 0;
    return world.offsets[clock] + time * (1 + world.drifts[clock]) + bent;
}

static void choose_pair(uint64_t *seed, enum pattern pattern, uint32_t *from, uint32_t *to)
{
    uint32_t count = world.count;
    uint32_t senders = pattern == CHAIN || pattern == LAST_ONLY_RECEIVES ? count - 1 : count;
    *from = random_below(seed, senders);
    *to = (*from + 1 + (pattern == CHAIN || pattern == RING ? 0 : random_below(seed, count - 1))) %
          count;
    if ((pattern == CHAIN || pattern == RING) && random_below(seed, 2)) {
        uint32_t other = *from;
        *from = *to;
        *to = other;
    }
}

static void simulate(uint64_t seed, enum pattern pattern, double bend)
{
    world = (struct world){.count = 3 + random_below(&seed, MOST_CLOCKS - 2), .bend = bend};
    for (uint32_t i = 1; i < world.count; i++) {
        world.offsets[i] = 6 * (uniform(&seed) - 0.5);
        world.drifts[i] = 2e-4 * (uniform(&seed) - 0.5);
    }
    for (int i = 0; i < MESSAGES; i++) {
        choose_pair(&seed, pattern, &world.messages[i].from, &world.messages[i].to);
        double sent = DURATION * i / MESSAGES;
        /* One way is slower than the other, which no method can see. */
        double least = world.messages[i].from < world.messages[i].to ? 2e-6 : 9e-6;
        double received = sent + least + 1e-3 * pow(uniform(&seed), 6);
        world.messages[i].passage = (struct passage){reading(world.messages[i].from, sent),
                                                     reading(world.messages[i].to, received)};
        evidence_add(&world.evidence, world.messages[i].from, world.messages[i].to,
                     world.messages[i].passage);
    }
    world.fit = fit_clocks(&world.evidence, 0, NULL, 0);
}

static double corrected(uint32_t clock, double time)
{
    return time + correction_at(&world.fit.clocks[clock].correction, time);
}

static void expect_all_forward_and_end(uint64_t seed)
{
    for (int i = 0; i < MESSAGES; i++)
        require(corrected(world.messages[i].to, world.messages[i].passage.received) >=
                    corrected(world.messages[i].from, world.messages[i].passage.sent),
                "seed %d: message %d runs backwards", (int)seed, i);
    assert_true(world.fit.worst_reversal == 0);
    fit_free(&world.fit);
    evidence_free(&world.evidence);
}

static void expect_truth_within_errors(uint64_t seed, uint32_t clock)
{
    const struct clock_fit *fit = &world.fit.clocks[clock];
    double rate = 1 / (1 + world.drifts[clock]);
    require(fabs(fit->line.offset + world.offsets[clock] * rate) <= fit->error.offset + 1e-12 &&
                fabs(1 + fit->line.skew - rate) <= fit->error.skew + 1e-15,
            "seed %d, clock %d", (int)seed, (int)clock);
}

TEST(the_truth_lies_within_the_errors_and_nothing_runs_backwards)
{
    for (uint64_t seed = 0; seed < (uint64_t)3 * SEEDS; seed++) {
        simulate(seed, (enum pattern)(seed % 3), 0);
        assert_false(world.fit.is_in_pieces);
        for (uint32_t clock = 0; clock < world.count; clock++) {
            expect_truth_within_errors(seed, clock);
            assert_true(world.fit.clocks[clock].error.offset < 2e-3);
        }
        expect_all_forward_and_end(seed);
    }
}

TEST(one_way_traffic_leaves_the_error_unbounded)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        simulate(seed, LAST_ONLY_RECEIVES, 0);
        assert_true(isinf(world.fit.clocks[world.count - 1].error.offset));
        for (uint32_t clock = 0; clock + 1 < world.count; clock++) {
            assert_true(isfinite(world.fit.clocks[clock].error.offset));
            expect_truth_within_errors(seed, clock);
        }
        expect_all_forward_and_end(seed);
    }
}

TEST(a_clock_that_bends_is_fitted_in_pieces)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        simulate(seed, CHAIN, seed % 2 ? 4e-5 : -4e-5);
        assert_true(world.fit.is_in_pieces);
        for (int step = 1; step < 10; step++) {
            double time = DURATION * step / 10;
            uint32_t last = world.count - 1;
            assert_true(fabs(corrected(last, reading(last, time)) - time) <
                        5e-6 * world.count + 3e-5);
        }
        expect_all_forward_and_end(seed);
    }
}

TEST(only_the_hulls_are_kept)
{
    struct evidence evidence = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 300000; i++)
        evidence_add(&evidence, 0, 1, (struct passage){i * 1e-3, i * 1e-3 + 1e-4 * uniform(&seed)});
    size_t room = 0;
    for (size_t i = 0; i < evidence.part_count; i++)
        room += evidence.parts[i].hull.room;
    assert_in_range(room, 1, 2000);
    evidence_free(&evidence);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_truth_lies_within_the_errors_and_nothing_runs_backwards),
        cmocka_unit_test(one_way_traffic_leaves_the_error_unbounded),
        cmocka_unit_test(a_clock_that_bends_is_fitted_in_pieces),
        cmocka_unit_test(only_the_hulls_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
