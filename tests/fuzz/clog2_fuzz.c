/* CLOG2 logs and a job's parts, through the converter and the three CLOG2 tools. */
#include <stdlib.h>

#include "tests/fuzz/support/logs.h"
#include "trace/clog2/events.h"

static const struct tool {
    command_main *command;
    const char *line;
} tools[] = {
    {clog2_print_main, "clog2_print"},
    {clog2_print_main, "clog2_print --names --fold-polls"},
    {clog2_repair_main, "clog2_repair"},
    {clog2_join_main, "clog2_join"},
};

enum { WAYS = CONVERSIONS + COUNT_OF(tools) };

static void run_tool(const struct tool *tool, const char *names)
{
    char *line = must_format("%s %s", tool->line, names);
    run_line(tool->command, line);
    free(line);
}

void fuzz(struct bytes input, unsigned use)
{
    bool are_parts = use / WAYS % 2;
    char *names = are_parts ? put_logs(input, &clog2_format, "0.clog2.parts/", ".0.clog2")
                            : put_logs(input, &clog2_format, "", ".clog2");
    if (!names)
        return;
    const char *all = are_parts ? "0.clog2" : names;
    if (use % WAYS < CONVERSIONS) {
        convert_logs(all, use % WAYS);
    } else {
        const struct tool *tool = &tools[use % WAYS - CONVERSIONS];
        run_tool(tool, tool->command == clog2_join_main ? all : "0.clog2");
    }
    free(names);
}
