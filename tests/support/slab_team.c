#include "tests/support/slab_team.h"

#include <math.h>
#include <stdlib.h>

#include "tests/support/unit.h"

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

struct slab_team random_team(uint64_t *seed, struct slog2_span span, double grid,
                             int64_t most_bytes)
{
    static const int counts[] = {1, 2, 3, MOST_SLABS};
    struct slab_team team = {.count = counts[random_below(seed, 4)], .most_bytes = most_bytes};
    team.options.children_per_node = 2 + (int)random_below(seed, 4);
    team.options.leaf_size = 1 + (int32_t)random_below(seed, 3000);
    for (int i = 0; i < team.count; i++) {
        double time = span.start + (span.end - span.start) * random_below(seed, 11) / 10;
        team.edges[i] = fmin(fmax(grid * round(time / grid), span.start), span.end);
    }
    team.edges[0] = span.start;
    team.edges[team.count] = span.end;
    qsort(team.edges, (size_t)team.count, sizeof *team.edges, compare_times);
    return team;
}

static int64_t claim(int64_t size, void *context)
{
    struct slab_team *team = context;
    team->claims++;
    team->claimed += size;
    return team->claimed - size;
}

void team_start(struct slab_team *team, const char *path)
{
    for (int i = 0; i < team->count; i++) {
        struct slab_plan plan = {.number = i,
                                 .count = team->count,
                                 .bounds = {team->edges[i], team->edges[i + 1]},
                                 .most_bytes = team->most_bytes,
                                 .draft_name = i > 0 ? slab_draft_name(team->writers[0]) : NULL,
                                 .spans_hosts = team->spans_hosts,
                                 .claim = claim,
                                 .context = team};
        char error[SLOG2_ERROR_SIZE];
        team->writers[i] = slab_create(path, &team->options, &plan, error);
        require(team->writers[i], "%s", error);
    }
}

void team_define(const struct slab_team *team, const struct slog2_definition *category)
{
    for (int i = 0; i < team->count; i++)
        slog2_define(team->writers[i], category);
}

struct slog2_writer *team_writer_at(const struct slab_team *team, double time)
{
    int slab = 0;
    while (slab + 1 < team->count && time > team->edges[slab + 1])
        slab++;
    return team->writers[slab];
}

struct slog2_writer *team_join(struct slab_team *team)
{
    void *blobs[MOST_SLABS] = {0};
    size_t sizes[MOST_SLABS] = {0};
    for (int i = team->count - 1; i >= 0; i--) {
        require(slab_close(team->writers[i], &blobs[i], &sizes[i]), "%s",
                slog2_writer_error(team->writers[i]));
        if (i > 0)
            slog2_writer_close(team->writers[i]);
    }
    struct slog2_writer *first = team->writers[0];
    for (int i = 0; i < team->count; i++) {
        require(slab_join(first, blobs[i], sizes[i]), "%s", slog2_writer_error(first));
        free(blobs[i]);
    }
    return first;
}

void team_define_built(const struct slab_team *team, const struct builder *trace)
{
    for (const struct built_category *c = trace->categories;
         c < trace->categories + trace->category_count; c++)
        team_define(team,
                    &(struct slog2_definition){c->index, c->name, (enum slog2_topology)c->topology,
                                               .format = c->format});
}

static struct slog2_primitive primitive_of(const struct built_primitive *built,
                                           struct slog2_vertex *vertices, bool has_self_times)
{
    for (size_t i = 0; i < built->vertex_count; i++)
        vertices[i] = (struct slog2_vertex){built->times[i], built->lines[i]};
    return (struct slog2_primitive){
        built->category, vertices, built->vertex_count, built->info, built->info_size,
        has_self_times,  0};
}

void write_built(struct slog2_writer *writer, const struct built_drawable *drawable,
                 bool has_self_times)
{
    enum { MOST_MEMBERS = 16 };
    struct slog2_vertex vertices[MOST_MEMBERS][BUILT_MOST_VERTICES];
    struct slog2_primitive parts[MOST_MEMBERS] = {
        primitive_of(&drawable->self, vertices[0], has_self_times)};
    require(drawable->member_count <= MOST_MEMBERS, "too many members");
    for (size_t i = 0; i < drawable->member_count; i++)
        parts[i] = primitive_of(&drawable->members[i], vertices[i], has_self_times);
    if (drawable->member_count == 0)
        slog2_write(writer, parts);
    else
        slog2_write_composite(writer, &(struct slog2_composite){
                                          drawable->self.category, parts, drawable->member_count,
                                          drawable->self.info, drawable->self.info_size});
}
