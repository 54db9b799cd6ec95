/* What limits the waits that were found. */
#include <inttypes.h>

#include "common/quantity.h"
#include "viewer/analysis/waits/finder.h"

static void tell_messages(const struct wait_finder *finder, struct answer *answer)
{
    if (!finder->question->trace->has_messages)
        answer_caveat(answer,
                      "Late senders and receivers are not found: the trace has no messages.");
    backward_caveat(answer, &finder->clocks);
    if (finder->unmatched > 0)
        answer_caveat(answer, "Left out: %.0f of %.0f messages %s an end outside any MPI call.",
                      finder->unmatched, finder->clocks.messages,
                      finder->unmatched == 1 ? "has" : "have");
}

static void tell_oddity(const struct wait_finder *finder, struct answer *answer,
                        const struct oddity *oddity, const char *what)
{
    if (oddity->count == 0)
        return;
    double step = span_length(finder->question->trace->span) * 1e-5;
    answer_caveat(answer, "%s: %" PRId64 " %s %s.", what, oddity->count,
                  oddity->count == 1 ? "collective, at" : "collectives, the first at",
                  time_text(oddity->first_time, step).text);
}

void wait_finder_caveats(const struct wait_finder *finder, struct answer *answer)
{
    const struct collectives *collectives = &finder->collectives;
    if (!finder->question->trace->has_mpi)
        return;
    tell_messages(finder, answer);
    tell_oddity(finder, answer, &collectives->misnamed,
                "Skipped, as the ranks name different calls");
    tell_oddity(finder, answer, &collectives->incomplete, "Skipped for lack of a rank");
    tell_oddity(finder, answer, &collectives->disjoint,
                "Clocks may disagree, as one rank left before another came");
    if (!finder->seating.is_recorded &&
        collectives->misnamed.count + collectives->incomplete.count + collectives->disjoint.count >
            0)
        answer_caveat(answer,
                      "All ranks are taken to share one communicator: the trace records none.");
    if (finder->roll_call.is_unsure)
        answer_caveat(answer,
                      "Collectives may be paired wrongly: the file is damaged before the scope.");
    if (finder->has_estimates)
        answer_caveat(answer,
                      "Late broadcast and early reduce are estimates: the root is not recorded.");
}
