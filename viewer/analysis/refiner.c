#include "viewer/analysis/refiner.h"

enum {
    QUICK_SURVEY_BYTES = 8 << 20, /* about 10 ms of reading */
    REFINEMENT = 8,               /* from one survey to the next, so the early ones cost little */
    WORTH_READING = 100000,       /* so few drawables are read, not left as previews */
    USUAL_DRAWABLE_BYTES = 55,    /* with its share of the previews */
    GLANCE_PARTS = 3,
};

static double finest_resolution(const struct survey_plan *plan)
{
    return FINEST_PREVIEW_CELLS * axis_step(&plan->axis);
}

/* Whether, in an even trace, the range has so many leaves that some would come as previews, and yet
 * so few drawables that those would be read after all. */
static bool may_end_exact(const struct refiner *refiner)
{
    const struct slog2_header *header = slog2_header(refiner->trace->file);
    const struct axis *axis = &refiner->plan.axis;
    /* The directory follows the tree. */
    double bytes = (double)header->directory.offset * span_length(axis->span) /
                   span_length(refiner->trace->span);
    return bytes / header->leaf_size > axis->columns / (2.0 * FINEST_PREVIEW_CELLS) &&
           bytes / USUAL_DRAWABLE_BYTES < WORTH_READING;
}

/* A survey reads up to two nodes for each `resolution` of its range; they are like the root. */
static double first_resolution(const struct refiner *refiner)
{
    double length = span_length(refiner->plan.axis.span);
    double affordable = (double)QUICK_SURVEY_BYTES / slog2_header(refiner->trace->file)->root.size;
    double quick = 2 * length / affordable;
    /* A glance that counts the drawables saves a fine survey that would be thrown away. */
    if (refiner->patient)
        quick = may_end_exact(refiner) ? length / GLANCE_PARTS : 0;
    return max_double(quick, finest_resolution(&refiner->plan));
}

/* The latest survey's own resolution once nothing finer is called for. What it ends at depends on
 * the plan alone: a finer survey never has more previewed than a coarser one. */
static double next_resolution(const struct refiner *refiner)
{
    const struct survey *survey = refiner->latest;
    if (survey->cost.previews == 0)
        return survey->resolution;
    if (survey->previewed <= WORTH_READING || survey->resolution == 0 || refiner->thorough ||
        (survey->needs_drawables && refiner->plan.filter[0] != '\0'))
        return 0;
    return max_double(refiner->patient ? 0 : survey->resolution / REFINEMENT,
                      finest_resolution(&survey->plan));
}

static void forget_surveys(struct refiner *refiner)
{
    survey_release(refiner->latest);
    survey_release(refiner->running);
    refiner->latest = refiner->running = NULL;
}

void refiner_free(struct refiner *refiner)
{
    forget_surveys(refiner);
    survey_plan_free(&refiner->plan);
}

void refiner_aim(struct refiner *refiner, struct survey_plan plan)
{
    if (!survey_plans_equal(&plan, &refiner->plan))
        forget_surveys(refiner);
    refiner_amend(refiner, plan);
}

void refiner_amend(struct refiner *refiner, struct survey_plan plan)
{
    survey_plan_free(&refiner->plan);
    refiner->plan = plan;
}

void refiner_adopt(struct refiner *refiner, struct survey *survey)
{
    if (refiner->latest && refiner->latest->resolution <= survey->resolution)
        return;
    forget_surveys(refiner);
    refiner->latest = survey_retain(survey);
}

bool refiner_is_done(const struct refiner *refiner)
{
    const struct survey *latest = refiner->latest;
    return latest && next_resolution(refiner) == latest->resolution &&
           (refiner->plan.row_count == 0 || survey_plans_equal(&latest->plan, &refiner->plan));
}

static struct survey *running_survey(struct refiner *refiner)
{
    if (!refiner->running) {
        double resolution = refiner->latest ? next_resolution(refiner) : first_resolution(refiner);
        struct survey_plan plan = refiner->plan;
        /* A thorough one reads on and on, where the kernel's own reading ahead does better. */
        plan.keeps_keys_alive = !refiner->patient && !(refiner->thorough && resolution == 0);
        refiner->running = survey_start(refiner->trace, &plan, resolution);
    }
    return refiner->running;
}

bool refiner_work(struct refiner *refiner, double deadline)
{
    if (!survey_run(running_survey(refiner), deadline))
        return false;
    survey_release(refiner->latest);
    refiner->latest = refiner->running;
    refiner->running = NULL;
    return true;
}

struct survey *refiner_best(struct refiner *refiner)
{
    if (refiner->latest)
        return refiner->latest;
    survey_show_progress(running_survey(refiner));
    return refiner->running;
}
