#include "tests/support/findings.h"

#include <stdlib.h>

#include "common/memory.h"
#include "tests/support/unit.h"

struct slog2_file *open_trace(const char *path)
{
    char error[SLOG2_ERROR_SIZE];
    struct slog2_file *file = slog2_open(path, error);
    require(file, "%s", error);
    return file;
}

struct slog2_file *open_built(struct builder *trace)
{
    builder_write(trace, scratch_path("built.slog2"));
    return open_trace(scratch_path("built.slog2"));
}

/* Digests, by FNV-1a */

static uint64_t mix(uint64_t digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return digest;
}

static uint64_t start_digest(int32_t category, const void *info, size_t info_size)
{
    return mix(mix(0xcbf29ce484222325U, &category, sizeof category), info, info_size);
}

static uint64_t mix_vertex(uint64_t digest, double time, int32_t line)
{
    return mix(mix(digest, &time, sizeof time), &line, sizeof line);
}

static struct finding finding_of(const struct slog2_drawable *d)
{
    struct finding finding = {d->span, start_digest(d->category->index, d->info, d->info_size),
                              d->category->topology, d->first.line, d->last.line};
    for (size_t i = 0; i < d->vertex_count; i++) {
        struct slog2_vertex vertex = slog2_vertex_at(d, i);
        finding.digest = mix_vertex(finding.digest, vertex.time, vertex.line);
    }
    return finding;
}

static struct finding finding_of_built(const struct built_primitive *p)
{
    struct finding finding = {{p->start, p->end},
                              start_digest(p->category, p->info, p->info_size),
                              (enum slog2_topology)p->topology,
                              p->lines[0],
                              p->lines[p->vertex_count > 0 ? p->vertex_count - 1 : 0]};
    for (size_t i = 0; i < p->vertex_count; i++)
        finding.digest = mix_vertex(finding.digest, p->times[i], p->lines[i]);
    return finding;
}

static void keep_if_in(struct slog2_span range, struct finding_list *list, struct finding finding)
{
    if (spans_touch(finding.span, range))
        must_append(list->items, list->count, list->room) = finding;
}

static void add_drawable(struct findings *found, const struct slog2_file *file,
                         const struct slog2_drawable *drawable,
                         const struct slog2_query_options *options)
{
    bool split = options->split_composites && drawable->member_count > 0;
    struct finding whole = finding_of(drawable);
    for (struct slog2_drawable member = {0}; slog2_next_member(file, drawable, &member);) {
        whole.digest += finding_of(&member).digest;
        if (split)
            keep_if_in(options->range, &found->drawables, finding_of(&member));
    }
    if (!split)
        keep_if_in(options->range, &found->drawables, whole);
}

/* Queries */

static void decode_values(const struct slog2_drawable *drawable)
{
    size_t position = 0;
    struct slog2_value value;
    const char *specifier = drawable->category->specifiers;
    while (*specifier != '\0' && slog2_next_value(drawable, *specifier++, &position, &value))
        assert_true(position <= drawable->info_size && value.text_size <= position);
}

static void add_preview(struct findings *found, const struct slog2_file *file,
                        const struct slog2_preview *preview)
{
    for (size_t i = 0; i < preview->weight_count; i++)
        assert_non_null(slog2_weight_at(file, preview, i).category);
    keep_if_in(ALL_TIME, &found->previews, finding_of(&preview->outline));
    found->previewed += preview->count;
}

static bool comes_before(struct slog2_span a, struct slog2_span b)
{
    return a.start != b.start ? a.start < b.start : a.end > b.end;
}

struct findings find_by_query(struct slog2_file *file, struct slog2_query_options options)
{
    static const struct slog2_query_options as_given = {.range = {-HUGE_VAL, HUGE_VAL}};
    struct findings found = {0};
    struct slog2_span last = {NAN, NAN};
    struct slog2_query *query = slog2_query_open(file, &options);
    require(query, "%s", slog2_error(file));
    for (const struct slog2_item *item; (item = slog2_query_next(query));) {
        found.node_count += item->kind == SLOG2_ITEM_NODE;
        found.damage_count += item->kind == SLOG2_ITEM_DAMAGE;
        struct slog2_span span;
        if (item->kind == SLOG2_ITEM_DRAWABLE) {
            add_drawable(&found, file, &item->drawable, &as_given);
            decode_values(&item->drawable);
            span = item->drawable.span;
        } else if (item->kind == SLOG2_ITEM_PREVIEW) {
            add_preview(&found, file, &item->preview);
            span = item->preview.outline.span;
        } else {
            continue;
        }
        if (options.backwards ? comes_before(last, span) : comes_before(span, last))
            found.out_of_order = true;
        last = span;
    }
    slog2_query_close(query);
    return found;
}

/* Scans */

static void scan_list(struct findings *found, const struct slog2_file *file,
                      const struct slog2_node *node, enum slog2_list list,
                      const struct slog2_query_options *options)
{
    for (size_t i = 0; i < slog2_node_drawable_count(node, list); i++) {
        struct slog2_drawable drawable;
        slog2_node_drawable(node, list, i, &drawable);
        add_drawable(found, file, &drawable, options);
    }
}

struct findings find_by_scan(struct slog2_file *file, struct slog2_query_options options)
{
    struct findings found = {0};
    require(slog2_directory_size(file, &found.node_count), "%s", slog2_error(file));
    for (size_t i = 0; i < found.node_count; i++) {
        struct slog2_node_head head;
        require(slog2_directory_read(file, i, 1, &head), "%s", slog2_error(file));
        struct slog2_node *node = slog2_node_read(file, &head);
        require(node, "%s", slog2_error(file));
        scan_list(&found, file, node, SLOG2_EVENTS_AND_ARROWS, &options);
        scan_list(&found, file, node, SLOG2_STATES_AND_COMPOSITES, &options);
        slog2_node_free(node);
    }
    return found;
}

struct findings find_in_builder(const struct builder *trace, struct slog2_query_options options)
{
    struct findings found = {.node_count = trace->node_count};
    for (size_t i = 0; i < trace->drawable_count; i++) {
        const struct built_drawable *drawable = &trace->drawables[i];
        bool split = options.split_composites && drawable->member_count > 0;
        struct finding whole = finding_of_built(&drawable->self);
        for (size_t k = 0; k < drawable->member_count; k++) {
            whole.digest += finding_of_built(&drawable->members[k]).digest;
            if (split)
                keep_if_in(options.range, &found.drawables,
                           finding_of_built(&drawable->members[k]));
        }
        if (!split)
            keep_if_in(options.range, &found.drawables, whole);
    }
    return found;
}

void findings_free(struct findings *findings)
{
    free(findings->drawables.items);
    free(findings->previews.items);
}

/* Comparisons */

static int compare_findings(const void *left, const void *right)
{
    const struct finding *a = left;
    const struct finding *b = right;
    if (a->digest != b->digest)
        return a->digest < b->digest ? -1 : 1;
    return comes_before(b->span, a->span) - comes_before(a->span, b->span);
}

bool findings_include(struct finding_list all, struct finding_list some)
{
    if (some.count == 0 || all.count < some.count)
        return some.count == 0;
    qsort(all.items, all.count, sizeof *all.items, compare_findings);
    qsort(some.items, some.count, sizeof *some.items, compare_findings);
    size_t matched = 0;
    for (size_t i = 0; i < all.count && matched < some.count; i++)
        matched += compare_findings(&all.items[i], &some.items[matched]) == 0;
    return matched == some.count;
}

bool findings_equal(struct finding_list a, struct finding_list b)
{
    return a.count == b.count && findings_include(a, b);
}
