/* Find terms: reading them, and hunting with them through a trace. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/support/fuzz.h"
#include "viewer/analysis/find/hunt.h"

/* Opened once; it outlives its file. */
static struct trace *sample(void)
{
    static struct trace trace;
    if (!trace.file) {
        struct error err;
        put_sample_trace();
        expect(trace_open(&trace, SAMPLE_TRACE, &err), "%s", err.text);
    }
    return &trace;
}

static void hunt_for(const struct find *find, enum hunt_order order, int map)
{
    struct trace *trace = sample();
    struct finder *finder = finder_new(find, trace, trace_timelines(trace, map), NULL);
    struct error why;
    bool can_match = finder_can_match(finder, &why);
    struct hunt hunt = hunt_start(trace, finder, order, hit_before(order == HUNT_EARLIER ? 9 : 0));
    while (!hunt_run(&hunt, INFINITY))
        continue;
    expect(can_match || !hunt.has_best, "there is a match, though: %s", why.text);
    hunt_free(&hunt);
    finder_free(finder);
}

void fuzz(struct bytes input, unsigned use)
{
    enum { ORDERS = HUNT_SHORTER + 1 };
    char *text = text_of(input);
    struct find find;
    struct error err = {""};
    if (find_parse(&find, text, &err)) {
        expect(strlen(text) < FIND_TEXT_ROOM, "terms of %zu bytes are accepted", strlen(text));
        hunt_for(&find, (enum hunt_order)(use % ORDERS), (int)(use / ORDERS % 2));
    } else {
        expect(err.text[0] != '\0', "terms are refused without a reason");
    }
    free(text);
}
