#include "viewer/usage.h"

#include <stdio.h>

#include "viewer/ui/bindings.h"
#include "viewer/ui/commands/settings.h"

void print_usage(void)
{
    fputs("Usage: tviewer [OPTION]... FILE\n"
          "Browse an MPI trace in the terminal. Press ? there for the keys.\n"
          "FILE is an SLOG2 trace, or a CLOG2, CLOG, OTF, OTF2, ETL or text log. A log is\n"
          "converted first, and the result is kept, beside it or in ~/.cache/tviewer.\n"
          "\n"
          "What to show:\n"
          "  --time FROM..TO   a range of time, such as 20ms..40ms, 1.5s.. or ..300us\n"
          "  --ranks LIST      only these ranks, such as 0-15,32\n"
          "  --hide PATTERN    hide matching categories, such as 'MPI_Test*'; repeatable\n"
          "  -v, --map MAP     a view map, by its number from 0 or a part of its title\n"
          "  --find TERMS      find states or messages, such as 'wait dur>1ms rank=0-7'\n"
          "  -c COMMAND        run a : command first, such as 'order busy'; repeatable\n"
          "\n"
          "How to show it:\n"
          "  --frame           print one frame and exit; the default without a terminal\n"
          "  --size WxH        that frame's size, such as 120x40; implies --frame\n"
          "  --color[=WHEN]    auto, always or never; or 8, 16, 256 or direct colours\n"
          "  --ascii           use only ASCII characters\n"
          "  --light           suit a light background\n"
          "  --lines STYLE     draw messages in braille (the default) or box characters\n"
          "  --no-config       do not read ~/.config/tviewer/config\n"
          "\n"
          "Reports and exports:\n"
          "  --report NAME     print summary, stats, histogram, messages, waits, path,\n"
          "                    clusters or matches\n"
          "  --format FORMAT   as text (the default), csv, json or, for clusters, dot\n"
          "  --table NAME      only this table of the report\n"
          "  --category NAME   the histogram's category\n"
          "  --clusters K      merge the dependency clusters down to so many\n"
          "  --against FILE    compare the stats with those of an older run\n"
          "  --svg FILE        write the view as a picture of --size; - is standard output\n"
          "  --chrome FILE     write it as Chrome trace JSON, which Perfetto opens\n"
          "\n"
          "  --profile         log each frame's time and nodes on standard error\n"
          "  --keys            list the keys, commands and settings\n"
          "  -h, --help        show this help\n"
          "  --version         show the version\n"
          "\n"
          "Examples:\n"
          "  tviewer run.slog2 --report summary\n"
          "  tviewer run.slog2 --report stats --format csv --time 20ms..40ms\n"
          "  tviewer run.slog2 --frame --size 120x40 --time 20ms..40ms --ranks 0-15\n",
          stdout);
}

static void print_key_lines(void)
{
    for (int action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        const struct binding *binding = binding_of((enum action)action);
        if (action == ACTION_NONE + 1 || binding->group != binding[-1].group)
            printf("%s\n", key_group_title(binding->group));
        printf("  %-10s  %s\n", action_keys((enum action)action, MOST_KEYS).text, binding->help);
    }
}

static void print_key_commands(void)
{
    enum { COLUMNS = 3, NAME_WIDTH = 16 };
    int count = ACTION_COUNT - 1;
    int lines = (count + COLUMNS - 1) / COLUMNS;
    for (int line = 0; line < lines; line++)
        for (int i = line; i < count; i += lines) {
            enum action action = (enum action)(i + 1);
            bool is_last = i + lines >= count;
            printf("  %-6s :%-*s%s", action_keys(action, 1).text, is_last ? 0 : NAME_WIDTH,
                   binding_of(action)->name, is_last ? "\n" : "");
        }
}

void print_keys(void)
{
    print_key_lines();
    puts("Commands");
    for (size_t i = 0; command_at(i); i++)
        printf("  %-19s  %s\n", usage_of(command_at(i)).text, command_at(i)->help);
    puts("Settings");
    for (const struct setting *each = all_settings; each < all_settings + SETTING_COUNT; each++)
        printf("  %-10s  %s: %s\n", each->name, each->help, setting_range_text(each).text);
    puts("Keys as commands");
    print_key_commands();
}
