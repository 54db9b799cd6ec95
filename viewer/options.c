#include "viewer/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "common/number_list.h"
#include "common/quantity.h"
#include "viewer/render/layout.h"

enum { LARGEST_WIDTH = 2000, LARGEST_HEIGHT = 1000 };

void options_print_help(void)
{
    fputs("Usage: tviewer [OPTION]... FILE\n"
          "Browse an MPI trace in the terminal. Press ? there for the keys.\n"
          "FILE is an SLOG2 trace, or a CLOG2, CLOG, OTF, OTF2, ETL or text log. A log is\n"
          "converted first, and the result is kept, beside it or in ~/.cache/tviewer.\n"
          "\n"
          "What to show:\n"
          "  --time FROM..TO   a range of time, such as 20ms..40ms, 1.5s.. or ..300us\n"
          "  --ranks LIST      only these ranks, such as 0-15,32\n"
          "  --hide PATTERN    hide the categories that match, such as 'MPI_Test*'; repeatable\n"
          "  -v, --map MAP     a view map, by its number from 0 or a part of its title\n"
          "\n"
          "How to show it:\n"
          "  --frame           print one frame and exit; the default without a terminal\n"
          "  --size WxH        that frame's size, such as 120x40; implies --frame\n"
          "  --color[=WHEN]    auto, always or never; or 8, 16, 256 or direct colours\n"
          "  --ascii           use only ASCII characters\n"
          "  --light           suit a light background\n"
          "  --lines STYLE     draw messages in braille (the default) or box characters\n"
          "\n"
          "  --profile         log the nodes read and the time of each frame on standard error\n"
          "  --keys            list the keys\n"
          "  -h, --help        show this help\n"
          "  --version         show the version\n"
          "\n"
          "Example:\n"
          "  tviewer run.slog2 --frame --size 120x40 --time 20ms..40ms --ranks 0-15\n",
          stdout);
}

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
    options->frame = true;
    return true;
}

static bool parse_colors(struct options *options, const char *text, struct error *err)
{
    static const struct {
        const char *name;
        int colors;
    } choices[] = {{"auto", COLORS_AUTO},    {"always", COLORS_ALWAYS}, {"never", COLORS_NONE},
                   {"8", COLORS_8},          {"16", COLORS_16},         {"256", COLORS_256},
                   {"direct", COLORS_DIRECT}};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (strcasecmp(text, choices[i].name) == 0) {
            options->colors = choices[i].colors;
            return true;
        }
    return error_set(err, "--color=%s: give auto, always, never, 8, 16, 256 or direct", text);
}

static bool take_option(struct options *options, int letter, const char *value, struct error *err)
{
    switch (letter) {
    case 'T':
        options->time = value;
        return read_time_option(value, &options->range.start, &options->range.end, err);
    case 'R':
        options->ranks = value;
        return check_ranks_option(value, err);
    case 'X':
        must_append(options->hidden, options->hidden_count, options->hidden_room) = value;
        return true;
    case 'v':
        options->map = value;
        return true;
    case 'S':
        return parse_size(options, value, err);
    case 'C':
        return parse_colors(options, *value != '\0' ? value : "always", err);
    case 'N':
        options->look.box_lines = strcasecmp(value, "box") == 0;
        return options->look.box_lines || strcasecmp(value, "braille") == 0 ||
               error_set(err, "--lines %s: give braille or box", value);
    default:
        options->frame |= letter == 'F';
        options->look.ascii |= letter == 'A';
        options->look.light |= letter == 'L';
        options->profile |= letter == 'P';
        options->task = letter == 'h'   ? TASK_HELP
                        : letter == 'V' ? TASK_VERSION
                        : letter == 'K' ? TASK_KEYS
                                        : options->task;
        return true;
    }
}

bool options_parse(struct options *options, int argc, char **argv, struct error *err)
{
    static const struct option known[] = {
        {"time", required_argument, NULL, 'T'},
        {"ranks", required_argument, NULL, 'R'},
        {"hide", required_argument, NULL, 'X'},
        {"map", required_argument, NULL, 'v'},
        {"frame", no_argument, NULL, 'F'},
        {"size", required_argument, NULL, 'S'},
        {"color", optional_argument, NULL, 'C'},
        {"colour", optional_argument, NULL, 'C'},
        {"ascii", no_argument, NULL, 'A'},
        {"light", no_argument, NULL, 'L'},
        {"lines", required_argument, NULL, 'N'},
        {"profile", no_argument, NULL, 'P'},
        {"debug", no_argument, NULL, 'P'},
        {"keys", no_argument, NULL, 'K'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {NULL, 0, NULL, 0},
    };
    *options = (struct options){.colors = COLORS_AUTO};
    /* One dash does too, as in Jumpshot's -profile. */
    for (int letter; (letter = getopt_long_only(argc, argv, ":hv:", known, NULL)) != -1;) {
        if (letter == ':' || letter == '?')
            return error_set(err, "%s %s; see tviewer --help", argv[optind - 1],
                             letter == ':' ? "needs a value" : "is not an option");
        /* "--color 256" is meant as "--color=256", unless that word is no choice of colours. */
        if (letter == 'C' && !optarg && optind < argc && parse_colors(options, argv[optind], err))
            optind++;
        else if (!take_option(options, letter, optarg ? optarg : "", err))
            return false;
    }
    if (options->task != TASK_VIEW)
        return true;
    if (optind == argc)
        return error_set(err, "name a trace, as in: tviewer run.slog2; see tviewer --help");
    if (optind + 1 < argc)
        return error_set(err,
                         "one trace at a time, but got %s and %s; traceTOslog2 joins per-rank logs",
                         argv[optind], argv[optind + 1]);
    options->path = argv[optind];
    return true;
}

static bool apply_map(const char *wanted, struct view *view, struct error *err)
{
    size_t count;
    const struct slog2_map *maps = slog2_maps(view->trace->file, &count);
    char *end;
    unsigned long number = strtoul(wanted, &end, 10);
    char titles[ERROR_SIZE / 2] = "";
    for (size_t i = 0; i < count; i++) {
        if (*end == '\0' && end != wanted ? number == i
                                          : strcasestr(maps[i].title, wanted) != NULL) {
            view_use_map(view, (int)i);
            return true;
        }
        size_t used = strlen(titles);
        snprintf(titles + used, sizeof titles - used, "%s%zu %s", i > 0 ? ", " : "", i,
                 maps[i].title);
    }
    return error_set(err, "no view map \"%s\"; it has %s", wanted, count > 0 ? titles : "none");
}

static bool apply_time(const char *text, struct slog2_span wanted, struct view *view,
                       struct error *err)
{
    struct slog2_span whole = view->trace->span;

    wanted = span_clip(wanted, whole);
    if (span_length(wanted) <= 0)
        return error_set(err, "--time %s is outside the trace, which runs from %s", text,
                         time_range_text(whole.start, whole.end, span_length(whole) / 1000).text);
    view_show_time(view, wanted);
    view->cursor.time = view->time.start + span_length(view->time) / 2;
    return true;
}

bool options_apply(const struct options *options, struct view *view, struct error *err)
{
    if ((options->map && !apply_map(options->map, view, err)) ||
        (options->time && !apply_time(options->time, options->range, view, err)))
        return false;
    const struct timelines *all = view->timelines;
    if (options->ranks && !view_keep_ranks(view, options->ranks))
        return error_set(err, "--ranks %s names none of its %ss, which run from %s to %s",
                         options->ranks, all->noun, all->items[0].label,
                         all->items[all->count - 1].label);
    /* A pattern that matches nothing is no fault: one command line should serve many traces. */
    for (size_t i = 0; i < options->hidden_count; i++)
        view_hide(view, options->hidden[i]);
    return true;
}
