/* The time that the members spend in runs of polls, which may be waiting that no wait shows. */
#include "viewer/analysis/waits/finder.h"

void polling_take(struct wait_finder *finder, struct rank_calls *rank)
{
    const struct question *question = finder->question;
    const struct occurrence *poll = &rank->current.call;
    if (!is_member_line(question, poll->line))
        return;
    if (rank->polls_in_a_row == 0 ||
        poll->span.start - rank->previous.call.span.end >= POLLING_GAP) {
        rank->polls_in_a_row = 0;
        rank->polls_counted_until = poll->span.start;
    }
    rank->polls_in_a_row = finder->types[poll->category].is_fold
                               ? POLLING_CALLS
                               : min_int(rank->polls_in_a_row + 1, POLLING_CALLS);
    if (rank->polls_in_a_row < POLLING_CALLS)
        return;
    struct slog2_span more = {rank->polls_counted_until, poll->span.end};
    finder->polling_time += max_double(span_length(span_clip(more, question->range)), 0);
    rank->polls_counted_until = poll->span.end;
}
