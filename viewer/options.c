#include "viewer/options.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/invocation.h"
#include "common/memory.h"
#include "common/number_list.h"
#include "common/quantity.h"
#include "viewer/analysis/find/find.h"
#include "viewer/render/layout.h"
#include "viewer/ui/commands/run.h"
#include "viewer/ui/commands/settings.h"
#include "viewer/usage.h"

enum { LARGEST_WIDTH = 2000, LARGEST_HEIGHT = 1000 };

enum {
    TIME = FIRST_OWN_OPTION,
    RANKS,
    HIDE,
    FIND,
    FRAME,
    SIZE,
    COLOR,
    ASCII,
    LIGHT,
    LINES,
    NO_CONFIG,
    REPORT,
    FORMAT,
    TABLE,
    CATEGORY,
    CLUSTERS,
    AGAINST,
    SVG,
    CHROME,
    PROFILE,
    KEYS
};

static const struct option known[] = {
    {"time", required_argument, NULL, TIME},
    {"ranks", required_argument, NULL, RANKS},
    {"hide", required_argument, NULL, HIDE},
    {"map", required_argument, NULL, 'v'},
    {"find", required_argument, NULL, FIND},
    {"frame", no_argument, NULL, FRAME},
    {"size", required_argument, NULL, SIZE},
    {"color", optional_argument, NULL, COLOR},
    {"colour", optional_argument, NULL, COLOR},
    {"ascii", no_argument, NULL, ASCII},
    {"light", no_argument, NULL, LIGHT},
    {"lines", required_argument, NULL, LINES},
    {"no-config", no_argument, NULL, NO_CONFIG},
    {"report", required_argument, NULL, REPORT},
    {"format", required_argument, NULL, FORMAT},
    {"table", required_argument, NULL, TABLE},
    {"category", required_argument, NULL, CATEGORY},
    {"clusters", required_argument, NULL, CLUSTERS},
    {"against", required_argument, NULL, AGAINST},
    {"svg", required_argument, NULL, SVG},
    {"chrome", required_argument, NULL, CHROME},
    {"profile", no_argument, NULL, PROFILE},
    {"debug", no_argument, NULL, PROFILE},
    {"keys", no_argument, NULL, KEYS},
    LAST_OPTIONS,
};

static bool parse_size(struct options *options, const char *text, struct error *err)
{
    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || width < LEAST_WIDTH || width > LARGEST_WIDTH || height < LEAST_HEIGHT ||
        height > LARGEST_HEIGHT)
        return error_set(err, "--size %s: give columns and lines from %dx%d to %dx%d, as in 120x40",
                         text, LEAST_WIDTH, LEAST_HEIGHT, LARGEST_WIDTH, LARGEST_HEIGHT);
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool setting_takes(const char *name, const char *text)
{
    struct error ignored;
    double value;
    return read_setting_value(read_setting_name(&name, &ignored), text, &value, &ignored);
}

static bool parse_clusters(struct options *options, const char *text, struct error *err)
{
    char *end;
    long count = strtol(text, &end, 10);
    if (*end != '\0' || count < 1 || count > INT_MAX)
        return error_set(err, "--clusters %s: give how many, as in --clusters 4", text);
    options->clusters = (int)count;
    return true;
}

static bool check_find(const char *terms, struct error *err)
{
    struct find find;
    if (terms[strspn(terms, " ")] == '\0')
        return error_set(err, "--find needs terms, as in --find 'wait dur>1ms'");
    return find_parse(&find, terms, err) || error_prefix(err, "--find");
}

static bool check_command(const char *line, struct error *err)
{
    struct request request;
    return (parse_request(line, &request, err) &&
            (!asks_for_words(request.action) || error_set(err, "it needs words after it"))) ||
           error_prefix(err, "-c '%s'", line);
}

static bool check_svg_name(const char *path, struct error *err)
{
    static const char *const others[] = {".avif", ".bmp", ".eps",  ".gif", ".jpeg", ".jpg", ".pdf",
                                         ".png",  ".ps",  ".svgz", ".tif", ".tiff", ".webp"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(others); i++)
        if (strcasecmp(ending, others[i]) == 0)
            return error_set(err, "--svg %s: it writes SVG, not %s; end the name in .svg", path,
                             ending);
    return true;
}

static bool choose_outlet(struct options *options, enum outlet outlet, const char *option,
                          struct error *err)
{
    if (options->outlet == outlet && outlet != OUTLET_FRAME)
        return error_set(err, "%s is given twice; run tviewer once for each", option);
    if (options->outlet != outlet && options->outlet_option)
        return error_set(err, "%s and %s do not go together; run tviewer once for each",
                         options->outlet_option, option);
    options->outlet = outlet;
    options->outlet_option = option;
    return true;
}

static void add_text(struct texts *texts, const char *text)
{
    must_append(texts->items, texts->count, texts->room) = text;
}

/* Those that cannot be wrong in themselves. */
static void take_plain_option(struct options *options, int option, const char *value)
{
    switch (option) {
    case HIDE:
        add_text(&options->hidden, value);
        break;
    case 'v':
        options->map = value;
        break;
    case ASCII:
        options->ascii = "on";
        break;
    case LIGHT:
        options->light = "on";
        break;
    case CATEGORY:
        options->category = value;
        break;
    case FORMAT:
        options->report.format = value;
        break;
    case TABLE:
        options->report.table = value;
        break;
    case AGAINST:
        options->report.against = value;
        break;
    case NO_CONFIG:
        options->no_config = true;
        break;
    case PROFILE:
        options->profile = true;
        break;
    case KEYS:
        options->answer = print_keys;
        break;
    }
}

static bool take_option(struct options *options, int option, const char *value, struct error *err)
{
    switch (option) {
    case TIME:
        options->time = options->report.time = value;
        return read_time_option(value, &options->range.start, &options->range.end, err);
    case RANKS:
        options->ranks = options->report.ranks = value;
        return check_ranks_option(value, err);
    case FIND:
        options->find = value;
        return check_find(value, err);
    case 'c':
        add_text(&options->commands, value);
        return check_command(value, err);
    case SIZE:
        return parse_size(options, value, err);
    case COLOR:
        options->colors = *value != '\0' ? value : "always";
        return setting_takes("colors", options->colors) ||
               error_set(err, "--color=%s: give auto, always, never, 8, 16, 256 or direct", value);
    case LINES:
        options->lines = value;
        return setting_takes("lines", value) ||
               error_set(err, "--lines %s: give braille or box", value);
    case CLUSTERS:
        return parse_clusters(options, value, err);
    case FRAME:
        return choose_outlet(options, OUTLET_FRAME, "--frame", err);
    case REPORT:
        options->report.name = value;
        return choose_outlet(options, OUTLET_REPORT, "--report", err);
    case SVG:
        options->output = value;
        return choose_outlet(options, OUTLET_SVG, "--svg", err) && check_svg_name(value, err);
    case CHROME:
        options->output = value;
        return choose_outlet(options, OUTLET_CHROME, "--chrome", err);
    default:
        take_plain_option(options, option, value);
        return true;
    }
}

static bool reports(const struct options *options, const char *name)
{
    return options->report.name && strcasecmp(options->report.name, name) == 0;
}

/* An option that would change nothing is a mistake that the user wants to hear of. */
static bool check_company(const struct options *options, struct error *err)
{
    bool is_report = options->outlet == OUTLET_REPORT;
    bool has_panels = options->outlet <= OUTLET_FRAME;
    const struct {
        bool is_given, fits;
        const char *option, *needs;
    } rules[] = {
        {options->report.format, is_report, "--format", "--report NAME"},
        {options->report.table, is_report, "--table", "--report NAME"},
        {options->report.against, is_report, "--against", "--report stats"},
        {options->find, has_panels || reports(options, "matches"), "--find", "--report matches"},
        {options->category, has_panels || reports(options, "histogram"), "--category",
         "--report histogram"},
        {options->clusters > 0, has_panels || reports(options, "clusters"), "--clusters",
         "--report clusters"},
        {reports(options, "matches"), options->find || options->commands.count > 0,
         "--report matches", "--find TERMS"},
    };
    if (is_report && !report_options_check(&options->report, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].is_given && !rules[i].fits)
            return error_set(err, "%s goes with %s", rules[i].option, rules[i].needs);
    return true;
}

bool options_parse(struct options *options, int argc, char **argv, struct error *err)
{
    static const struct syntax syntax = {print_usage,
                                         known,
                                         "v:c:",
                                         .operand = "trace",
                                         .example = "run.slog2",
                                         .for_several = "traceTOslog2 joins per-rank logs"};
    *options = (struct options){0};
    struct invocation call = invocation_of(&syntax, argc, argv);
    for (int option; (option = invocation_next(&call));) {
        /* "--color 256" is meant as "--color=256", unless that word is no choice of colours. */
        if (option == COLOR && !optarg && optind < argc && setting_takes("colors", argv[optind]))
            call.value = argv[optind++];
        if (!take_option(options, option, call.value, err))
            return false;
    }
    if (options->outlet == OUTLET_SCREEN && options->width > 0)
        options->outlet = OUTLET_FRAME;
    options->answer = call.answer = call.answer ? call.answer : options->answer;
    options->path = call.operands[0];
    return invocation_check(&call, err) && (options->answer || check_company(options, err));
}

void options_free(struct options *options)
{
    free(options->hidden.items);
    free(options->commands.items);
}
