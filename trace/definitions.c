#include "trace/definitions.h"

#include <stdlib.h>
#include <string.h>

#include "common/key_table.h"
#include "common/memory.h"

void definitions_free(struct definitions *definitions)
{
    for (size_t i = 0; i < definitions->category_count; i++) {
        free(definitions->categories[i].name);
        free(definitions->categories[i].format);
    }
    free(definitions->categories);
    free(definitions->lines);
    key_table_free(&definitions->stacks);
    *definitions = (struct definitions){0};
}

static void replace_text(char **text, const char *with)
{
    char *copy = must_copy(with, strlen(with) + 1, 1);
    free(*text);
    *text = copy;
}

void redefine_category(struct definitions *definitions, uint32_t place, const char *name,
                       uint32_t rgb, const char *format)
{
    struct category_definition *category = &definitions->categories[place];
    replace_text(&category->name, name);
    replace_text(&category->format, format);
    category->rgb = rgb;
}

uint32_t define_category(struct definitions *definitions, int32_t index, bool is_mark,
                         const char *name, uint32_t rgb, const char *format)
{
    uint32_t place = (uint32_t)definitions->category_count;
    must_append(definitions->categories, definitions->category_count, definitions->category_room) =
        (struct category_definition){.index = index, .is_mark = is_mark};
    redefine_category(definitions, place, name, rgb, format);
    return place;
}

uint32_t define_line(struct definitions *definitions, struct line_definition line)
{
    struct key thread = {.a = key_pair(line.world_rank, line.thread)};
    line.stack =
        key_table_find_or_put(&definitions->stacks, thread, (uint32_t)definitions->stacks.count);
    must_append(definitions->lines, definitions->line_count, definitions->line_room) = line;
    return (uint32_t)definitions->line_count - 1;
}
