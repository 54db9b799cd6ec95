#include "convert/line_maps.h"

#include <stdlib.h>

#include "common/memory.h"

enum { MOST_COLUMNS = 3 };

static bool add_map(struct conversion *conversion, const struct definitions *definitions,
                    bool by_communicator)
{
    static const char *const titles[2][2] = {{"Process View", "Process-Thread View"},
                                             {"Communicator View", "Communicator-Thread View"}};
    static const char *const labels[2][MOST_COLUMNS] = {{"world_rank", "thread"},
                                                        {"commID", "comm_rank", "thread"}};
    bool with_threads = definitions->views == VIEWS_OF_THREADS;
    int32_t *lines = must_allocate(definitions->line_count, sizeof *lines);
    int32_t *paths = must_allocate(definitions->line_count, MOST_COLUMNS * sizeof *paths);
    struct slog2_map map = {.title = titles[by_communicator][with_threads],
                            .labels = labels[by_communicator],
                            .column_count = 1U + by_communicator + with_threads,
                            .lines = lines,
                            .paths = paths};
    int32_t *path = paths;
    for (size_t i = 0; i < definitions->line_count; i++) {
        const struct line_definition *line = &definitions->lines[i];
        if (!slog2_writer_has_line(conversion->writer, line->id))
            continue;
        lines[map.line_count++] = line->id;
        if (by_communicator)
            *path++ = line->endpoint.communicator;
        *path++ = by_communicator ? line->endpoint.rank : line->world_rank;
        if (with_threads)
            *path++ = line->thread;
    }
    bool added = conversion_add_map(conversion, &map);
    free(lines);
    free(paths);
    return added;
}

bool add_line_maps(struct conversion *conversion, const struct definitions *definitions)
{
    return definitions->views == VIEWS_NONE ||
           (add_map(conversion, definitions, false) && add_map(conversion, definitions, true));
}
