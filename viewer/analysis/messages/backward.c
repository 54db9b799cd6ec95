#include "viewer/analysis/messages/backward.h"

#include <stdio.h>

#include "common/quantity.h"

struct sentence backward_sentence(double backward, double messages, double largest_error)
{
    struct sentence sentence;
    snprintf(sentence.text, sizeof sentence.text,
             "Clocks disagree: %.0f of %.0f message%s %s backwards, by up to %s", backward,
             messages, messages == 1 ? "" : "s", backward == 1 ? "runs" : "run",
             duration_text(largest_error).text);
    return sentence;
}

void backward_caveat(struct answer *answer, double backward, double messages, double largest_error)
{
    if (backward == 0)
        return;
    answer_caveat(answer, "%s. Run mpicsync on the log, or traceTOslog2 --sync.",
                  backward_sentence(backward, messages, largest_error).text);
    answer->clock_caveat = answer->caveat_count;
}
