#include "viewer/ui/studies.h"

#include "common/bounds.h"
#include "common/clock.h"

/* Partial answers are renewed this often, or less where that would take over a tenth of the time.
 */
#define TABULATE_INTERVAL 0.25
enum { WORK_PER_TABULATION = 10 };

void studies_free(struct studies *studies)
{
    for (int i = 0; i < KEPT_STUDIES; i++)
        study_free(studies->kept[i].study);
    *studies = (struct studies){0};
}

void studies_next_round(struct studies *studies)
{
    studies->round++;
}

/* Work that was left half done for the same analysis gives way first. */
static struct kept_study *room_for(struct studies *studies, const struct analysis *analysis)
{
    struct kept_study *oldest = studies->kept;
    for (struct kept_study *kept = studies->kept; kept < studies->kept + KEPT_STUDIES; kept++) {
        if (kept->study && kept->study->analysis == analysis && !study_is_done(kept->study) &&
            kept->wanted_in + 1 < studies->round)
            return kept;
        if (kept->wanted_in < oldest->wanted_in)
            oldest = kept;
    }
    return oldest;
}

struct kept_study *studies_want(struct studies *studies, const struct analysis *analysis,
                                const struct question *question)
{
    struct kept_study *kept = studies->kept;
    while (kept < studies->kept + KEPT_STUDIES &&
           !(kept->study && study_answers(kept->study, analysis, question)))
        kept++;
    if (kept == studies->kept + KEPT_STUDIES) {
        kept = room_for(studies, analysis);
        study_free(kept->study);
        *kept = (struct kept_study){.study = study_start(analysis, question),
                                    .tabulate_at = clock_seconds() + TABULATE_INTERVAL};
    }
    kept->stopped &= kept->wanted_in + 1 >= studies->round;
    kept->wanted_in = studies->round;
    return kept;
}

static bool has_work(const struct studies *studies, const struct kept_study *kept)
{
    return kept->study && kept->wanted_in == studies->round && !study_is_done(kept->study);
}

static int first_running(const struct studies *studies)
{
    for (int i = 0; i < KEPT_STUDIES; i++)
        if (has_work(studies, &studies->kept[i]) && !studies->kept[i].stopped)
            return i;
    return NONE;
}

const struct study *studies_running(const struct studies *studies)
{
    int running = first_running(studies);
    return running == NONE ? NULL : studies->kept[running].study;
}

bool studies_work(struct studies *studies, double deadline)
{
    int running = first_running(studies);
    if (running == NONE)
        return false;
    struct kept_study *kept = &studies->kept[running];
    bool done = study_run(kept->study, deadline);
    double now = clock_seconds();
    if (!done && now < kept->tabulate_at)
        return false;
    study_tabulate(kept->study);
    kept->edition = ++studies->editions;
    kept->tabulate_at =
        now + max_double(TABULATE_INTERVAL, WORK_PER_TABULATION * (clock_seconds() - now));
    return true;
}

static bool set_stopped(struct studies *studies, bool stopped)
{
    bool changed = false;
    for (struct kept_study *kept = studies->kept; kept < studies->kept + KEPT_STUDIES; kept++)
        if (has_work(studies, kept) && kept->stopped != stopped) {
            kept->stopped = stopped;
            changed = true;
        }
    return changed;
}

bool studies_stop(struct studies *studies)
{
    return set_stopped(studies, true);
}

bool studies_resume(struct studies *studies)
{
    return set_stopped(studies, false);
}
