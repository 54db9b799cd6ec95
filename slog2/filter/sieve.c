#include "slog2/filter/sieve.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/number_list.h"
#include "slog2/file.h"

/* A line's rank is in the first map: the column that is named so, or else the first. */
static void find_lines(struct sieve *sieve, const struct slog2_file *file)
{
    size_t map_count;
    const struct slog2_map *map = slog2_maps(file, &map_count);
    if (map_count == 0 || map->column_count == 0)
        return;
    size_t column = map->column_count - 1;
    while (column > 0 && !strcasestr(map->labels[column], "rank"))
        column--;
    int32_t *kept = must_allocate(map->line_count, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < map->line_count; i++)
        if (number_list_contains(sieve->options->ranks, map->paths[i * map->column_count + column]))
            kept[count++] = map->lines[i];
    if (!id_index_build(&sieve->mapped_lines, map->lines, map->line_count) ||
        !id_index_build(&sieve->kept_lines, kept, count))
        out_of_memory();
    free(kept);
}

bool sieve_start(struct sieve *sieve, const struct slog2_file *file,
                 const struct filter_options *options, struct error *err)
{
    size_t count;
    *sieve = (struct sieve){.options = options, .categories = slog2_categories(file, &count)};
    sieve->dropped = must_allocate(count, sizeof *sieve->dropped);
    for (size_t i = 0; i < count; i++)
        sieve->dropped[i] = write_options_drop(&options->write, sieve->categories[i].name);
    for (size_t i = 0; i < options->removed_count; i++) {
        const struct slog2_category *category = file_category(file, options->removed[i]);
        if (category)
            sieve->dropped[category - sieve->categories] = true;
        else
            command_report("warning: -r %d matches no category; slog2print -c lists them",
                           options->removed[i]);
    }
    if (options->ranks)
        find_lines(sieve, file);
    return sieve->mapped_lines.count == 0 || sieve->kept_lines.count > 0 ||
           error_set(err, "%s: --ranks %s names none of its ranks; slog2print -y lists them",
                     options->input, options->ranks);
}

void sieve_free(struct sieve *sieve)
{
    free(sieve->dropped);
    id_index_free(&sieve->mapped_lines);
    id_index_free(&sieve->kept_lines);
}

bool sieve_keeps_line(const struct sieve *sieve, int32_t line)
{
    if (!sieve->options->ranks || id_index_find(&sieve->kept_lines, line) >= 0)
        return true;
    return id_index_find(&sieve->mapped_lines, line) < 0 &&
           number_list_contains(sieve->options->ranks, line);
}

/* A state is cut at the edges of the time; anything else must lie wholly inside. */
static bool cut_primitive(const struct sieve *sieve, enum slog2_topology topology,
                          const struct slog2_primitive *primitive, struct slog2_vertex *vertices)
{
    struct slog2_span time = sieve->options->time;
    struct slog2_span span = primitive_span(primitive);
    bool is_inside = span.start >= time.start && span.end <= time.end;
    if (!is_inside && (topology != SLOG2_STATE || span.end <= time.start || span.start >= time.end))
        return false;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        if (!sieve_keeps_line(sieve, vertices[i].line))
            return false;
        vertices[i].time = clamp_double(vertices[i].time, time.start, time.end);
    }
    return true;
}

/* A fold that is cut short keeps its share of the polls. */
static void cut_fold(struct sieve *sieve, const struct slog2_drawable *source,
                     struct slog2_primitive *cut)
{
    struct slog2_span span = primitive_span(cut);
    double share = (span.end - span.start) / (source->span.end - source->span.start);
    if (!(share < 1) || source->info_size < FOLD_INFO_SIZE ||
        !strstr(source->category->name, FOLD_SUFFIX))
        return;
    double calls = clamp_double(share * (double)load_i64(source->info) + 0.5, 1, 1e18);
    fold_info(
        &(struct polls){.calls = (int64_t)calls, .inside = share * load_f64(source->info + 8)},
        sieve->fold_info);
    cut->info = sieve->fold_info;
    cut->info_size = FOLD_INFO_SIZE;
}

bool sieve_cut(struct sieve *sieve, const struct slog2_file *file,
               const struct slog2_drawable *source, struct any_drawable *drawable)
{
    if (sieve->dropped[source->category - sieve->categories])
        return false;
    if (!decode_read_drawable(drawable, source))
        out_of_memory();
    struct slog2_vertex *vertices = drawable->vertices;
    if (!drawable->is_composite) {
        if (!cut_primitive(sieve, source->category->topology, &drawable->primitive, vertices))
            return false;
        cut_fold(sieve, source, &drawable->primitive);
        return true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < drawable->composite.member_count; i++) {
        struct slog2_primitive member = drawable->members[i];
        if (cut_primitive(sieve, file_category(file, member.category)->topology, &member, vertices))
            drawable->members[kept++] = member;
        vertices += member.vertex_count;
    }
    drawable->composite.member_count = kept;
    return kept > 0;
}
