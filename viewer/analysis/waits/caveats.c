/* What limits the waits that were found. */
#include <inttypes.h>

#include "common/quantity.h"
#include "viewer/analysis/waits/finder.h"

static void tell_messages(const struct wait_finder *finder, struct answer *answer)
{
    const struct message_tally *tally = &finder->messages;
    if (!finder->question->trace->has_messages)
        answer_caveat(answer,
                      "The trace has no messages, so late senders and receivers are not found.");
    if (tally->backward > 0)
        answer_caveat(answer,
                      "%" PRId64 " of %" PRId64 " messages %s backwards in time, by up to %s: the "
                      "clocks differ, and any wait may be off by as much. Correct the log with "
                      "mpicsync.",
                      tally->backward, tally->count, tally->backward == 1 ? "runs" : "run",
                      duration_text(tally->largest_error).text);
    if (tally->unmatched > 0)
        answer_caveat(answer,
                      "%" PRId64 " of %" PRId64 " messages %s an end outside any MPI call, and %s "
                      "left out.",
                      tally->unmatched, tally->count, tally->unmatched == 1 ? "has" : "have",
                      tally->unmatched == 1 ? "is" : "are");
}

static void tell_oddity(const struct wait_finder *finder, struct answer *answer,
                        const struct oddity *oddity, const char *what)
{
    if (oddity->count == 0)
        return;
    double step = span_length(finder->question->trace->span) * 1e-5;
    answer_caveat(
        answer, "%" PRId64 " %s %s, %s.%s", oddity->count,
        oddity->count == 1 ? "collective, at" : "collectives, the first at",
        time_text(oddity->first_time, step).text, what,
        finder->seating.is_recorded
            ? ""
            : " The trace records no communicators, so all ranks are taken to share one.");
}

void wait_finder_caveats(const struct wait_finder *finder, struct answer *answer)
{
    const struct collectives *collectives = &finder->collectives;
    if (!finder->question->trace->has_mpi)
        return;
    tell_messages(finder, answer);
    tell_oddity(finder, answer, &collectives->misnamed,
                "had different names on different ranks: skipped");
    tell_oddity(finder, answer, &collectives->incomplete, "lacked a rank: skipped");
    tell_oddity(finder, answer, &collectives->disjoint,
                "ended on one rank before beginning on another: the clocks may differ");
    if (finder->roll_call.is_unsure)
        answer_caveat(answer, "Damage before the scope hides how many collectives each rank had "
                              "made, so those in it may be paired wrongly.");
    if (finder->has_estimates)
        answer_caveat(answer,
                      "Late broadcast and early reduce are estimates: the root is not recorded.");
}
