/* The start and the end of one slab. join.c puts them together. */
#include "slog2/write/slab.h"

#include <math.h>
#include <stdlib.h>

#include "slog2/write/blob.h"
#include "slog2/write/draft.h"
#include "slog2/write/encoding.h"
#include "slog2/write/writer.h"

/* A leaf is closed when the next record, at worst a message, does not fit. The least is an event.
 */
enum { LEAF_SLACK = EMPTY_NODE_SIZE + 41, SMALLEST_RECORD = 21 };

/* The lowest subtree that has leaves enough. Leaves of no given size may grow by half to fit it,
 * which costs less than a level of padding with all its previews. */
static void plan_depth(struct tree_plan *tree, const struct slab_plan *slab)
{
    int64_t leaf =
        tree->leaf_size > 0 ? tree->leaf_size : likely_leaf_size(slab->timelines) * 3 / 2;
    int64_t held = leaf > LEAF_SLACK + SMALLEST_RECORD ? leaf - LEAF_SLACK : SMALLEST_RECORD;
    int64_t leaves = 1;
    for (; leaves * held < slab->most_bytes &&
           leaves * tree->children_per_node < INT32_MAX / slab->count;
         leaves *= tree->children_per_node)
        tree->depth++;
    tree->first_leaf = (int32_t)(slab->number * leaves);
    tree->last_leaf = (int32_t)(tree->first_leaf + leaves - 1);
    int64_t share = slab->most_bytes / leaves;
    tree->least_leaf_size = (size_t)(share < held ? share : held) + LEAF_SLACK;
}

static bool check_plan(const struct slab_plan *plan, struct error *err)
{
    bool is_first = plan->number == 0;
    if (plan->number < 0 || plan->number >= plan->count || plan->most_bytes < 0 || !plan->claim ||
        (!is_first && !plan->draft_name))
        return error_set(err, "slab %d of %d has no sound plan", plan->number, plan->count);
    double start = is_first ? plan->bounds.end : plan->bounds.start;
    return (-TIME_LIMIT / 2 <= start && start <= plan->bounds.end &&
            plan->bounds.end <= TIME_LIMIT / 2) ||
           error_set(err, "slab %d cannot reach from %g to %g", plan->number, start,
                     plan->bounds.end);
}

static bool open_draft(struct slog2_writer *writer, const struct slab_plan *plan)
{
    struct output_file *file = &writer->out.file;
    if (plan->number > 0)
        return draft_attach(file, plan->draft_name, &writer->error);
    if (spool_open(&writer->out, &writer->error))
        writer->slab.draft_name = draft_share(file, plan->spans_hosts, &writer->error);
    return writer->slab.draft_name != NULL;
}

bool slab_start(struct slog2_writer *writer, const struct slab_plan *plan)
{
    if (!check_plan(plan, &writer->error))
        return false;
    writer->slab.number = plan->number;
    writer->slab.count = plan->count;
    writer->slab.end = plan->bounds.end;
    struct tree_plan tree = writer->tree.plan;
    plan_depth(&tree, plan);
    tree.bounds.start = plan->number > 0 ? plan->bounds.start : tree.bounds.start;
    tree.bounds.end = plan->number + 1 < plan->count ? plan->bounds.end : tree.bounds.end;
    tree_start(&writer->tree, tree, &writer->tallies, &writer->out, &writer->error);
    writer->tree.extents = (struct extents){.claim = plan->claim, .context = plan->context};
    return open_draft(writer, plan);
}

const char *slab_draft_name(const struct slog2_writer *writer)
{
    return writer->slab.draft_name;
}

void slab_take_only_strays(struct slog2_writer *writer)
{
    if (writer->slab.count > 1)
        writer->tree.plan.bounds = (struct slog2_span){INFINITY, -INFINITY};
}

void slab_fit_to_end(struct slog2_writer *writer, double end)
{
    struct slab *slab = &writer->slab;
    if (slab->count <= 1 || !isfinite(end))
        return;
    writer->tree.plan.bounds.start = min_double(writer->tree.plan.bounds.start, end);
    slab->end = slab->number + 1 == slab->count ? end : min_double(slab->end, end);
}

/* Failure is sticky. */
struct packer {
    struct bytes bytes;
    bool failed;
};

static void pack(struct packer *packer, const void *bytes, size_t size)
{
    uint8_t *at = size > 0 ? bytes_extend(&packer->bytes, size) : NULL;
    if (at)
        memcpy(at, bytes, size);
    packer->failed |= size > 0 && !at;
}

static void pack_piece(struct packer *packer, const void *bytes, size_t size)
{
    pack(packer, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    pack(packer, bytes, size);
}

static size_t pack_categories(struct packer *packer, const struct catalog *catalog)
{
    size_t count = 0;
    for (size_t i = 0; i < catalog->category_count; i++) {
        const struct slog2_definition *category = &catalog->categories[i].definition;
        if (!catalog->categories[i].used)
            continue;
        count++;
        pack(packer, category, sizeof *category);
        pack_piece(packer, category->name, strlen(category->name) + 1);
        pack_piece(packer, category->format, strlen(category->format) + 1);
        pack_piece(packer, category->methods, category->method_count * sizeof(int32_t));
    }
    return count;
}

static void pack_slot(struct packer *packer, const struct tallies *tallies, const struct slot *slot)
{
    const struct track *track = &tallies->tracks[slot->track];
    uint32_t size = 1 + DRAWABLE_BASE_SIZE + VERTEX_SIZE * track->vertex_count;
    pack(packer, &slot->sum, sizeof slot->sum);
    pack(packer, &size, sizeof size);
    uint8_t *at = bytes_extend(&packer->bytes, size);
    packer->failed |= !at;
    if (!at)
        return;
    *at = KIND_PRIMITIVE;
    at = store_drawable_base(at + 1, slot->category, NULL, 0, track->vertex_count);
    for (uint32_t i = 0; i < track->vertex_count; i++)
        at = store_i32(store_f64(at, 0), tallies->track_lines[track->first_line + i]);
}

static bool pack_directory(struct packer *packer, struct tree *tree)
{
    size_t size = (size_t)tree->node_count * NODE_HEAD_SIZE;
    uint8_t *at = bytes_extend(&packer->bytes, size);
    return at ? spool_read(&tree->directory, 0, at, size, tree->err) : error_no_memory(tree->err);
}

static bool pack_strays(struct packer *packer, struct sorter *strays, struct error *err)
{
    if (!sorter_sort(strays, err))
        return false;
    for (struct sorted_record stray; sorter_next(strays, &stray, err);) {
        if (!stray.bytes)
            return true;
        pack(packer, &stray.span, sizeof stray.span);
        pack_piece(packer, stray.bytes, stray.size);
    }
    return false;
}

static bool write_late(struct slog2_writer *writer, struct blob_head *head)
{
    struct sorter *late = &writer->late;
    struct spool *out = &writer->out;
    struct error *err = &writer->error;
    head->late_size = late->size + late->count * RECORD_LEAD_SIZE;
    if (!sorter_sort(late, err) || !extents_claim(&writer->tree.extents, out, head->late_size, err))
        return false;
    head->late_offset = spool_offset(out);
    for (struct sorted_record record; sorter_next(late, &record, err);) {
        if (!record.bytes)
            return spool_flush(out, err);
        if (!spool_append(out, &record.span, sizeof record.span, err) ||
            !spool_append(out, &record.size, sizeof record.size, err) ||
            !spool_append(out, record.bytes, record.size, err))
            break;
    }
    return false;
}

static bool write_rest(struct slog2_writer *writer, struct blob_head *head)
{
    struct tree *tree = &writer->tree;
    bool is_last = writer->slab.number + 1 == writer->slab.count;
    if (!tree_close_slab(tree, writer->slab.end, is_last, &head->root) ||
        (writer->late.count > 0 && !write_late(writer, head)))
        return false;
    head->number = writer->slab.number;
    head->claimed = tree->extents.claimed;
    head->drawable_count = writer->drawable_count;
    head->node_count = tree->node_count;
    head->largest_leaf_limit = tree->largest_leaf_limit;
    head->largest_node = tree->largest_node;
    head->was_unsure = writer->nesting.was_unsure;
    return writer->slab.number == 0 || output_file_end_writing(&writer->out.file, &writer->error);
}

static bool pack_all(struct packer *packer, struct slog2_writer *writer, struct blob_head *head)
{
    pack(packer, head, sizeof *head);
    head->category_count = pack_categories(packer, &writer->catalog);
    head->slot_count = writer->tallies.slot_count;
    for (size_t i = 0; i < head->slot_count; i++)
        pack_slot(packer, &writer->tallies, &writer->tallies.slots[i]);
    if (!pack_directory(packer, &writer->tree) ||
        !pack_strays(packer, &writer->slab.strays, &writer->error))
        return false;
    if (packer->failed)
        return error_no_memory(&writer->error);
    memcpy(packer->bytes.data, head, sizeof *head);
    return true;
}

/* From here on the first slab's writer has the upper nodes, and all that it is given is a stray. */
static void await_blobs(struct slog2_writer *writer)
{
    struct tree_plan plan = writer->tree.plan;
    plan.bounds = (struct slog2_span){INFINITY, -INFINITY};
    tree_free(&writer->tree);
    tree_start(&writer->tree, plan, &writer->tallies, &writer->out, &writer->error);
    tallies_reset(&writer->tallies);
    sorter_free(&writer->late);
    sorter_free(&writer->slab.strays);
    writer->out.flushed = HEADER_SIZE;
    writer->slab.is_closed = true;
}

bool slab_close(struct slog2_writer *writer, void **blob, size_t *size)
{
    *blob = NULL;
    *size = 0;
    if (writer->failed || writer->slab.count <= 1)
        return !writer->failed;
    if (writer->slab.is_closed) {
        error_format(&writer->error, "slab %d is closed twice", writer->slab.number);
        return writer_refuse(writer);
    }
    struct blob_head head;
    memset(&head, 0, sizeof head);
    struct packer packer = {0};
    if (!write_rest(writer, &head) || !pack_all(&packer, writer, &head)) {
        free(packer.bytes.data);
        return writer_fail(writer);
    }
    await_blobs(writer);
    writer->finished = writer->slab.number > 0;
    *blob = packer.bytes.data;
    *size = packer.bytes.size;
    return true;
}
