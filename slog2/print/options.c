#include "slog2/print/options.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/invocation.h"

enum flag {
    FLAG_CATEGORIES = FIRST_OWN_OPTION,
    FLAG_DIRECTORY,
    FLAG_MAPS,
    FLAG_HEADER,
    FLAG_STATES,
    FLAG_ARROWS,
    FLAG_RISING_START,
    FLAG_FALLING_START,
    FLAG_RISING_END,
    FLAG_FALLING_END,
    FLAG_FORMAT,
    FLAG_NODES,
    FLAG_TIME,
    FLAG_DEPTH,
    FLAG_FROM,
    FLAG_TO,
    FLAG_EXPLAIN,
};

/* clang-format off */
#define SWITCH(name, flag) {name, no_argument, NULL, flag}
#define VALUE(name, flag) {name, required_argument, NULL, flag}
#define SHARED_FLAGS VALUE("ts", FLAG_FROM), VALUE("tf", FLAG_TO), SWITCH("explain", FLAG_EXPLAIN)

static const struct option print_flags[] = {
    SWITCH("c", FLAG_CATEGORIES),     SWITCH("category", FLAG_CATEGORIES),
    SWITCH("d", FLAG_DIRECTORY),      SWITCH("directory", FLAG_DIRECTORY),
    SWITCH("y", FLAG_MAPS),           SWITCH("ycoordmap", FLAG_MAPS),
    SWITCH("s", FLAG_STATES),         SWITCH("state", FLAG_STATES),
    SWITCH("a", FLAG_ARROWS),         SWITCH("arrow", FLAG_ARROWS),
    SWITCH("is", FLAG_RISING_START),  SWITCH("incre_starttime", FLAG_RISING_START),
    SWITCH("ds", FLAG_FALLING_START), SWITCH("decre_starttime", FLAG_FALLING_START),
    SWITCH("ie", FLAG_RISING_END),    SWITCH("incre_endtime", FLAG_RISING_END),
    SWITCH("de", FLAG_FALLING_END),   SWITCH("decre_endtime", FLAG_FALLING_END),
    SWITCH("header", FLAG_HEADER),    VALUE("format", FLAG_FORMAT),
    SHARED_FLAGS,
    LAST_OPTIONS,
};

static const struct option recur_flags[] = {
    SWITCH("n", FLAG_NODES), SWITCH("node", FLAG_NODES),
    SWITCH("t", FLAG_TIME),  SWITCH("time", FLAG_TIME),
    VALUE("d", FLAG_DEPTH),
    SHARED_FLAGS,
    LAST_OPTIONS,
};
/* clang-format on */

static const char plain_help[] =
    "Usage: slog2print [OPTION]... FILE\n"
    "Print an SLOG2 trace's header, tables and drawables.\n"
    "\n"
    "Tables (the header and just one of them, with no drawables):\n"
    "  -c, -category          the categories: the legend\n"
    "  -d, -directory         the nodes of the tree\n"
    "  -y, -ycoordmap         the maps from line IDs to rows\n"
    "  --header               none but the header\n"
    "Drawables:\n"
    "  -s, -state             only states and composites\n"
    "  -a, -arrow             only arrows and events\n"
    "  -is, -incre_starttime  by rising start (the default)\n"
    "  -ds, -decre_starttime  by falling start\n"
    "  -ie, -incre_endtime    by rising end\n"
    "  -de, -decre_endtime    by falling end\n"
    "  -ts FRACTION           from this far into the trace (default 0)\n"
    "  -tf FRACTION           up to this far into the trace (default 1)\n"
    "Output:\n"
    "  --explain              say what each field means\n"
    "  --format FORMAT        text (the default); or csv or json, which list the\n"
    "                         drawables or one table with stable columns\n" LAST_OPTIONS_HELP "\n"
    "Example: the messages of the second half of a run, for a spreadsheet\n"
    "  slog2print --format csv -a -ts 0.5 run.slog2 > messages.csv\n";

static const char recur_help[] =
    "Usage: slog2printrecur [OPTION]... FILE\n"
    "Print an SLOG2 trace's header and tables, and then its tree with the previews.\n"
    "\n"
    "  -n, -node              each node that touches the window, level by level\n"
    "                         (the default)\n"
    "  -t, -time              what those nodes hold in the window, by rising start\n"
    "  -ts FRACTION           the window starts this far into the trace (default 0)\n"
    "  -tf FRACTION           the window ends this far into the trace (default 1)\n"
    "  -d DEPTH               go no lower than this depth (default 0, the leaves)\n"
    "  --explain              say what each field means\n" LAST_OPTIONS_HELP "\n"
    "Example: the nodes that a viewer reads to show the middle of a run\n"
    "  slog2printrecur -ts 0.5 -tf 0.501 run.slog2 | grep '^{'\n";

static bool is_recur(void)
{
    return strstr(command_name(), "slog2printrecur") != NULL;
}

static void print_help(void)
{
    fputs(is_recur() ? recur_help : plain_help, stdout);
}

static double parse_fraction(const char *flag, const char *text)
{
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= 0 && value <= 1))
        refuse_usage("%s %s: give a fraction of the trace from 0 to 1", flag, text);
    return value;
}

static int parse_depth(const char *text)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < 0)
        refuse_usage("-d %s: give a depth of 0 or more", text);
    return value < INT_MAX ? (int)value : INT_MAX;
}

static enum format parse_format(const char *text)
{
    if (strcmp(text, "csv") == 0)
        return FORMAT_CSV;
    if (strcmp(text, "json") == 0)
        return FORMAT_JSON;
    if (strcmp(text, "text") != 0)
        refuse_usage("--format %s: give text, csv or json", text);
    return FORMAT_TEXT;
}

static void choose_table(struct options *options, enum table table)
{
    options->table = table;
    options->listing = LISTING_NONE;
}

static void choose_list(struct options *options, enum slog2_list list)
{
    options->omits[SLOG2_EVENTS_AND_ARROWS] = list != SLOG2_EVENTS_AND_ARROWS;
    options->omits[SLOG2_STATES_AND_COMPOSITES] = list != SLOG2_STATES_AND_COMPOSITES;
    options->listing = LISTING_DRAWABLES;
}

static void choose_order(struct options *options, enum flag flag)
{
    options->order.by_end = flag == FLAG_RISING_END || flag == FLAG_FALLING_END;
    options->order.falling = flag == FLAG_FALLING_START || flag == FLAG_FALLING_END;
    options->listing = LISTING_DRAWABLES;
}

static void apply(struct options *options, enum flag flag, const char *value)
{
    /* clang-format off */
    switch (flag) {
    case FLAG_CATEGORIES: choose_table(options, TABLE_CATEGORIES); break;
    case FLAG_DIRECTORY:  choose_table(options, TABLE_DIRECTORY); break;
    case FLAG_MAPS:       choose_table(options, TABLE_MAPS); break;
    case FLAG_HEADER:     choose_table(options, TABLE_HEADER); break;
    case FLAG_STATES:     choose_list(options, SLOG2_STATES_AND_COMPOSITES); break;
    case FLAG_ARROWS:     choose_list(options, SLOG2_EVENTS_AND_ARROWS); break;
    case FLAG_RISING_START:
    case FLAG_FALLING_START:
    case FLAG_RISING_END:
    case FLAG_FALLING_END: choose_order(options, flag); break;
    case FLAG_FORMAT:     options->format = parse_format(value); break;
    case FLAG_NODES:      options->listing = LISTING_NODES; break;
    case FLAG_TIME:       options->listing = LISTING_WINDOW; break;
    case FLAG_DEPTH:      options->lowest_depth = parse_depth(value); break;
    case FLAG_FROM:       options->fractions.start = parse_fraction("-ts", value); break;
    case FLAG_TO:         options->fractions.end = parse_fraction("-tf", value); break;
    case FLAG_EXPLAIN:    options->explain = true; break;
    }
    /* clang-format on */
}

struct options options_parse(int argc, char **argv)
{
    struct options options = {
        .listing = is_recur() ? LISTING_NODES : LISTING_DRAWABLES,
        .fractions = {0, 1},
    };
    struct syntax syntax = {print_help, is_recur() ? recur_flags : print_flags, .operand = "trace",
                            .example = "run.slog2"};
    struct invocation call = invocation_of(&syntax, argc, argv);
    for (int flag; (flag = invocation_next(&call));)
        apply(&options, (enum flag)flag, call.value);
    invocation_settle(&call);
    if (options.fractions.start > options.fractions.end)
        refuse_usage("-ts %g is after -tf %g", options.fractions.start, options.fractions.end);
    if (options.explain && options.format != FORMAT_TEXT)
        refuse_usage("--explain goes with text, not with %s",
                     options.format == FORMAT_CSV ? "CSV" : "JSON");
    options.path = call.operands[0];
    return options;
}
