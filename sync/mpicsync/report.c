#include "sync/mpicsync/report.h"

#include <inttypes.h>
#include <math.h>

#include "common/command.h"
#include "common/quantity.h"

/* More than this, after fitting in pieces, suggests files of different runs of one program. */
#define WORST_CREDIBLE_REVERSAL 1e-5

bool is_credible(const struct fit *fit, size_t *worst, struct error *err)
{
    *worst = 0;
    for (size_t i = 0; i < fit->count; i++)
        *worst = fit->clocks[i].polygon.slack > fit->clocks[*worst].polygon.slack ? i : *worst;
    return fit->worst_reversal < WORST_CREDIBLE_REVERSAL ||
           error_set(
               err,
               "no clock fits its messages, which stay backward by up to %s; check that all "
               "files are whole and of one run, or take the best fit with traceTOslog2 --sync",
               duration_text(fit->worst_reversal).text);
}

/* Rounded up, so that the printed figures keep the truth between them. */
static void print_error(struct output *out, double error, int decimals)
{
    double unit = pow(10, -decimals);
    if (isfinite(error))
        output_format(out, " %*.*f", decimals + 3, decimals,
                      error > 0 ? (ceil(error / unit) + 1) * unit : 0);
    else
        output_format(out, " %*s", decimals + 3, "unbounded");
}

static void print_clocks(struct output *out, const struct report *report)
{
    output_safe_text(out, report->job);
    output_format(out, ": %zu clock%s; the reference is %s %" PRIu32 "\n", report->fit->count,
                  report->fit->count == 1 ? "" : "s", report->noun, report->inquest->reference);
    output_format(out, "%6s %16s %12s %15s %15s\n", report->noun, "offset_s", "error_s", "skew",
                  "error");
    for (size_t i = 0; i < report->fit->count; i++) {
        const struct clock_fit *clock = &report->fit->clocks[i];
        output_format(out, "%6zu %16.9f", i, clock->line.offset + 0.0);
        print_error(out, clock->error.offset, 9);
        output_format(out, " %15.12f", 1 + clock->line.skew);
        print_error(out, clock->error.skew, 12);
        if (report->names) {
            output_text(out, "  ");
            output_safe_text(out, report->names[i]);
        }
        output_char(out, '\n');
    }
}

static void print_caveats(struct output *out, const struct report *report)
{
    size_t unbounded = 0;
    for (size_t i = 0; i < report->fit->count; i++)
        unbounded += isfinite(report->fit->clocks[i].error.offset) ? 0 : 1;
    if (unbounded > 0)
        output_format(
            out,
            "The error is unbounded for %zu: no messages lead both ways between such a %s and "
            "the reference.\n",
            unbounded, report->noun);
    if (report->fit->is_in_pieces)
        output_text(out,
                    "No straight line fits every clock, so they were fitted in pieces; offset and "
                    "skew are those from end to end.\n");
}

static void print_summary(struct output *out, const struct report *report)
{
    const struct inquest *inquest = report->inquest;
    output_format(out, "\nMessages between clocks\n%6s %6s %12s %12s\n", "from", "to", "count",
                  "backward");
    for (size_t i = 0; i < inquest->evidence.route_count; i++) {
        const struct route *route = &inquest->evidence.routes[i];
        output_format(out, "%6" PRIu32 " %6" PRIu32 " %12" PRId64 " %12" PRId64 "\n", route->from,
                      route->to, route->count, route->backward);
    }
    output_format(out, "\nSends and receives of each clock\n%6s %12s %12s %9s\n", report->noun,
                  "count", "unpaired", "fitted_to");
    for (size_t i = 0; i < report->fit->count; i++)
        output_format(out, "%6zu %12" PRId64 " %12" PRId64 " %9" PRIu32 "\n", i,
                      inquest->accounts[i].ends, inquest->accounts[i].unpaired,
                      report->fit->clocks[i].via);
}

static void print_polygons(struct output *out, const struct report *report)
{
    for (size_t i = 0; i < report->fit->count; i++) {
        const struct clock_fit *clock = &report->fit->clocks[i];
        if (clock->via == i)
            continue;
        output_format(out, "\nPolygon of %s %zu against %s %" PRIu32, report->noun, i, report->noun,
                      clock->via);
        if (report->names) {
            output_text(out, ", for ");
            output_safe_text(out, report->names[i]);
        }
        output_text(out, clock->polygon.count == 0  ? ": open, for the traffic goes one way\n"
                         : clock->polygon.slack > 0 ? ": empty; the line that fits best is\n"
                                                    : "\n");
        for (size_t corner = 0; corner < clock->polygon.count; corner++)
            output_format(out, "       %16.9f %15.12f\n", clock->polygon.corners[corner].offset,
                          1 + clock->polygon.corners[corner].skew);
    }
}

void print_report(const struct report *report, enum detail detail)
{
    struct output out = {.stream = stdout};
    if (detail >= DETAIL_CLOCKS) {
        print_clocks(&out, report);
        print_caveats(&out, report);
    }
    if (detail >= DETAIL_SUMMARY)
        print_summary(&out, report);
    if (detail >= DETAIL_HEADERS)
        output_text(&out, report->headers);
    if (detail >= DETAIL_POLYGONS)
        print_polygons(&out, report);
    output_close(&out);
    fflush(stdout);
    if (report->fit->worst_reversal > 0)
        command_report(
            "warning: %s: no clocks fit all messages; some still run backwards, by up to %s",
            report->job, duration_text(report->fit->worst_reversal).text);
}

void print_outcome(const struct report *report, const struct sync_options *options)
{
    int64_t backward = evidence_backward(&report->inquest->evidence);
    if (options->detail == DETAIL_NONE)
        return;
    if (options->event_limit > 0)
        printf("Only the first %" PRId64 " events of each file were judged.\n",
               options->event_limit);
    if (backward == 0)
        printf("No message runs backwards, so nothing was rewritten.\n");
    else
        printf("%" PRId64 " messages or collective calls ran backwards. %s\n", backward,
               options->writes ? "The time stamps were rewritten."
                               : "Nothing was rewritten, as asked.");
}
