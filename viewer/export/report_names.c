#include "viewer/export/report_names.h"

#include <strings.h>

#include "common/memory.h"

enum { MOST_NAMES = 16 };

struct names {
    const char *items[MOST_NAMES]; /* NULL where one cannot be chosen */
    int count;
};

static bool choose(const struct names *names, const char *option, const char *word, int *choice,
                   struct error *err)
{
    struct output list = {0};
    for (*choice = 0; *choice < names->count; ++*choice) {
        const char *name = names->items[*choice];
        if (name && strcasecmp(name, word) == 0)
            break;
        if (name)
            output_format(&list, "%s%s", list.size > 0 ? ", " : "", name);
    }
    if (*choice == names->count)
        error_format(err, "%s %s: give one of %.*s", option, word, (int)list.size, list.text);
    output_close(&list);
    return *choice < names->count;
}

static bool choose_analysis(const char *word, struct report *report, struct error *err)
{
    struct names names = {0};
    for (; reported_analyses[names.count]; names.count++)
        names.items[names.count] = reported_analyses[names.count]->name;
    int choice;
    if (!choose(&names, "--report", word, &choice, err))
        return false;
    report->analysis = reported_analyses[choice];
    return true;
}

static bool choose_format(const char *word, struct report *report, struct error *err)
{
    static const struct names names = {{[REPORT_TEXT] = "text",
                                        [REPORT_CSV] = "csv",
                                        [REPORT_JSON] = "json",
                                        [REPORT_DOT] = "dot"},
                                       REPORT_FORMATS};
    int choice;
    if (!choose(&names, "--format", word, &choice, err))
        return false;
    report->format = (enum report_format)choice;
    return report->format != REPORT_DOT || report->analysis == &clusters_analysis ||
           error_set(err, "--format dot is for --report clusters; give text, csv or json");
}

static bool choose_table(const char *word, struct report *report, struct error *err)
{
    const struct analysis *analysis = report->analysis;
    struct names names = {.count = analysis->table_count};
    for (int i = 0; i < analysis->table_count; i++)
        names.items[i] = is_reported(&analysis->layouts[i]) ? analysis->layouts[i].name : NULL;
    return choose(&names, "--table", word, &report->table, err);
}

static bool choose_comparison(const char *table, struct report *report, struct error *err)
{
    static const struct names names = {{"changes"}, 1};
    if (report->analysis != &stats_analysis)
        return error_set(err, "--against compares statistics; give it with --report stats");
    return !table || choose(&names, "--table", table, &report->table, err);
}

bool report_named(const struct report_options *options, struct report *report, struct error *err)
{
    *report = (struct report){.table = NONE, .whole = options->table != NULL};
    return choose_analysis(options->name, report, err) &&
           (!options->format || choose_format(options->format, report, err)) &&
           (options->against ? choose_comparison(options->table, report, err)
                             : !options->table || choose_table(options->table, report, err));
}
