#include "tests/support/random_trace.h"

#include <math.h>

#include "tests/support/unit.h"

enum { CATEGORY_COUNT = 6, MOST_MEMBERS = 4 };

struct generator {
    uint64_t *seed;
    struct builder trace;
    uint32_t tick_count;
    uint32_t serials[1 + MOST_MEMBERS], last_serial;
};

static double time_of(uint32_t tick)
{
    return 0.1 * tick - 1;
}

/* Most are short or have no length; a few reach the upper nodes. */
static uint32_t random_length(struct generator *g)
{
    return random_below(g->seed, random_below(g->seed, 10) == 0 ? g->tick_count : 3);
}

static struct built_primitive random_primitive(struct generator *g, uint32_t tick, size_t slot)
{
    const struct built_category *category =
        &g->trace.categories[random_below(g->seed, CATEGORY_COUNT)];
    int32_t line = (int32_t)random_below(g->seed, RANDOM_LINES);
    int32_t peer = (int32_t)random_below(g->seed, RANDOM_LINES);
    double start = time_of(tick);
    double end = time_of(tick + random_length(g));

    struct built_primitive primitive = built_state(category->index, line, start, end);
    if (category->topology == BUILT_EVENT)
        primitive = built_event(category->index, line, start);
    if (category->topology == BUILT_ARROW)
        primitive = random_below(g->seed, 4) == 0
                        ? built_arrow(category->index, line, peer, end, start)
                        : built_arrow(category->index, line, peer, start, end);
    g->serials[slot] = ++g->last_serial;
    primitive.info = &g->serials[slot];
    primitive.info_size = sizeof g->serials[slot];
    return primitive;
}

static void add_random_drawable(struct generator *g)
{
    uint32_t tick = random_below(g->seed, g->tick_count);
    struct built_primitive primitive = random_primitive(g, tick, 0);
    if (random_below(g->seed, 8) > 0) {
        builder_add(&g->trace, primitive);
        return;
    }
    struct built_primitive members[MOST_MEMBERS];
    size_t count = 1 + random_below(g->seed, MOST_MEMBERS);
    for (size_t i = 0; i < count; i++)
        members[i] = random_primitive(g, tick + random_length(g), 1 + i);
    primitive.category = g->trace.categories[BUILT_STATE].index;
    builder_add_composite(&g->trace, primitive, members, count);
}

struct builder random_trace(uint64_t *seed, size_t drawable_count)
{
    struct generator g = {.seed = seed, .trace = builder_new()};
    g.tick_count = 1 + random_below(seed, 2 * (uint32_t)drawable_count);
    g.trace.revision = (int)random_below(seed, 7);
    g.trace.children_per_node = 2 + (int)random_below(seed, 5);
    g.trace.leaf_size = 64 << random_below(seed, 6);
    for (int i = 0; i < CATEGORY_COUNT; i++)
        builder_category(&g.trace, "any", (enum built_topology)(i % 3), 0x808080, "serial=%x");
    for (size_t i = 0; i < drawable_count; i++)
        add_random_drawable(&g);
    return g.trace;
}

static double random_end(uint64_t *seed, const struct builder *trace)
{
    const struct built_primitive *near =
        &trace->drawables[random_below(seed, (uint32_t)trace->drawable_count)].self;
    double time = random_below(seed, 2) ? near->start : near->end;
    double away = random_below(seed, 2) ? HUGE_VAL : -HUGE_VAL;
    uint32_t choice = random_below(seed, 8);
    if (choice == 0)
        return away;
    return choice < 3 ? nextafter(time, away) : time;
}

struct slog2_span random_range(uint64_t *seed, const struct builder *trace)
{
    double a = random_end(seed, trace);
    double b = random_below(seed, 4) == 0 ? a : random_end(seed, trace);
    return (struct slog2_span){fmin(a, b), fmax(a, b)};
}
