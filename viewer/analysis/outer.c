#include "viewer/analysis/outer.h"

/* Less than this is rounding. */
#define NOTHING 1e-4

enum { DEEPEST_GUESS = 32 };

/* A hidden state takes no level, so only its self time counts. */
static bool holds_others(const struct preview_part *part)
{
    return part->visible && part->nested > NOTHING;
}

/* A state holds all the time of those inside it, so the one with the most is outermost. */
static struct preview_part *largest_parent(struct preview_part *parts, size_t count)
{
    struct preview_part *largest = NULL;
    for (struct preview_part *p = parts; p < parts + count; p++)
        if (holds_others(p) && p->unplaced > NOTHING && p->placed == 0 &&
            (!largest || p->unplaced > largest->unplaced))
            largest = p;
    return largest;
}

/* Fills one level of the stack, first with parents and then with what is left of the others. */
static void place_level(struct preview_part *parts, size_t count, double room)
{
    double leaves = 0;
    for (struct preview_part *p = parts; p < parts + count; p++) {
        p->placed = 0;
        leaves += holds_others(p) ? 0 : p->unplaced;
    }
    for (struct preview_part *p; room > NOTHING && (p = largest_parent(parts, count));) {
        p->placed = (float)min_double(p->unplaced, room);
        room -= p->placed;
    }
    for (struct preview_part *p = parts; leaves > 0 && p < parts + count; p++)
        if (!holds_others(p))
            p->placed = (float)(p->unplaced * clamp_double(room / leaves, 0, 1));
}

/* Returns the time that is left for the next level. */
static double settle_level(struct preview_part *parts, size_t count, bool is_last)
{
    double inside_all = 0;
    for (struct preview_part *p = parts; p < parts + count; p++) {
        float inside =
            !is_last && holds_others(p) ? p->placed * p->nested / (p->share + p->nested) : 0;
        p->unplaced -= p->placed;
        p->outer += p->visible ? p->placed - inside : 0;
        inside_all += inside;
    }
    return inside_all;
}

void outer_shares(struct preview_part *parts, size_t count, double covered, int levels)
{
    for (struct preview_part *p = parts; p < parts + count; p++) {
        p->outer = 0;
        p->unplaced = p->share + (holds_others(p) ? p->nested : 0);
    }
    for (int left = min_int(levels, DEEPEST_GUESS); left > 0 && covered > NOTHING; left--) {
        place_level(parts, count, covered);
        covered = settle_level(parts, count, left == 1);
    }
}
