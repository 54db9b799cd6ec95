#include "viewer/analysis/messages/backward.h"

#include <stdio.h>

#include "common/quantity.h"

struct sentence backward_sentence(const struct clock_check *check)
{
    struct sentence sentence;
    snprintf(sentence.text, sizeof sentence.text,
             "Clocks disagree: %.0f of %.0f message%s %s backwards, by up to %s", check->backward,
             check->messages, check->messages == 1 ? "" : "s",
             check->backward == 1 ? "runs" : "run", duration_text(check->largest_error).text);
    return sentence;
}

void backward_caveat(struct answer *answer, const struct clock_check *check)
{
    if (check->backward == 0)
        return;
    answer_caveat(answer, "%s. Run mpicsync on the log, or traceTOslog2 --sync.",
                  backward_sentence(check).text);
    answer->clock_caveat = answer->caveat_count;
}
