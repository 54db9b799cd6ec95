#include "viewer/analysis/messages/intake.h"

#include "viewer/analysis/info_text.h"
#include "viewer/analysis/scope.h"

bool intake_read(const struct question *question, const struct slog2_drawable *drawable,
                 struct counted_message *message, struct intake *intake)
{
    if (drawable->category->topology != SLOG2_ARROW || !is_sent_in_scope(question, drawable))
        return false;
    struct occurrence arrow = trace_occurrence(question->trace, drawable);
    int sender = timeline_of(question->timelines, arrow.line);
    int receiver = timeline_of(question->timelines, trace_line(question->trace, drawable->last));
    if (sender == NONE || receiver == NONE)
        return false;
    intake->crossing += question->members[sender] != question->members[receiver];
    if (!question->members[sender] || !question->members[receiver])
        return false;

    int64_t size = 0;
    bool has_size = info_number(drawable, "size", &size) && size >= 0;
    *message = (struct counted_message){arrow,
                                        sender,
                                        receiver,
                                        drawable->first.time,
                                        drawable->last.time,
                                        has_size ? (double)size : 0};
    clock_check_add(&intake->counted, drawable);
    intake->sizeless += !has_size;
    intake->backward_empty += message->received < message->sent && has_size && size == 0;
    return true;
}

void intake_caveats(const struct intake *intake, const struct question *question,
                    struct answer *answer)
{
    if (intake->backward_empty > 0)
        answer_caveat(answer, "Bytes may be too low: size 0 is stored for %.0f backward message%s.",
                      intake->backward_empty, intake->backward_empty == 1 ? "" : "s");
    if (intake->sizeless > 0)
        answer_caveat(answer, "Bytes are %s: no size is stored for %.0f of %.0f messages.",
                      intake->sizeless < intake->counted.messages ? "too low" : "not known",
                      intake->sizeless, intake->counted.messages);
    backward_caveat(answer, &intake->counted);
    if (intake->crossing > 0)
        answer_caveat(answer, "Messages to or from other %ss are left out: %.0f of them.",
                      question->timelines->noun, intake->crossing);
}

const char *intake_why_none(const struct intake *intake, const struct question *question)
{
    if (intake->crossing > 0)
        return "No message has both of its ends in these rows.";
    return question->trace->has_messages ? "No message starts in this scope."
                                         : "The trace has no messages.";
}
