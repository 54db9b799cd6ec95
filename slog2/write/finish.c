/* Ends a file: the root, the legend's totals, the tables and, last, the header. */
#include "slog2/write/encoding.h"
#include "slog2/write/writer.h"

static void total_categories(struct slog2_writer *writer)
{
    for (size_t i = 0; i < writer->tallies.slot_count; i++) {
        const struct slot *slot = &writer->tallies.slots[i];
        struct catalog_entry *category = catalog_find(&writer->catalog, slot->category);
        if (slot->sum.count > 0) {
            category->count += slot->sum.count;
            category->inclusive += slot->sum.inclusive;
            category->self += slot->sum.self;
        }
    }
}

/* The block that was written since `*start`, which then moves past it. */
static bool end_block(struct slog2_writer *writer, int64_t *start, struct slog2_block *block)
{
    int64_t size = spool_offset(&writer->out) - *start;
    if (size > INT32_MAX)
        return error_set(&writer->error,
                         "a table would pass the format's 2 GiB; use larger leaves");
    *block = (struct slog2_block){*start, (int32_t)size};
    writer->header.max_block_size = max_int(writer->header.max_block_size, block->size);
    *start += size;
    return true;
}

static bool write_header(struct slog2_writer *writer)
{
    static const char version[] = VERSION_PREFIX "6";
    const struct slog2_header *header = &writer->header;
    uint8_t bytes[HEADER_SIZE];
    uint8_t *at = store_bytes(store_i16(bytes, sizeof version - 1), version, sizeof version - 1);
    at = store_i32(store_i16(at, (int16_t)header->children_per_node), header->leaf_size);
    at = store_i32(store_i16(at, (int16_t)header->max_depth), header->max_block_size);
    const struct slog2_block blocks[] = {
        header->categories, header->method_defs, header->maps,     header->root,
        header->directory,  header->annotations, header->postamble};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        at = store_block(at, blocks[i]);
    return output_file_write(&writer->out.file, 0, bytes, sizeof bytes, &writer->error);
}

static bool complete_draft(struct slog2_writer *writer)
{
    struct tree *tree = &writer->tree;
    struct slog2_node_head root;
    if (!(writer->slab.count > 1 ? writer_close_upper(writer, &root) : tree_close(tree, &root)))
        return false;
    total_categories(writer);
    struct slog2_header *header = &writer->header;
    *header = (struct slog2_header){
        .revision = LATEST_REVISION,
        .children_per_node = tree->plan.children_per_node,
        .leaf_size = (int32_t)tree->largest_leaf_limit,
        .max_depth = root.depth,
        .max_block_size = tree->largest_node,
        .root = root.block,
    };
    struct spool *out = &writer->out;
    int64_t start = spool_offset(out);
    return write_categories(&writer->catalog, root.span.end - root.span.start, out,
                            &writer->error) &&
           end_block(writer, &start, &header->categories) &&
           write_maps(&writer->catalog, writer->tallies.lines, writer->tallies.line_count, out,
                      &writer->error) &&
           end_block(writer, &start, &header->maps) && tree_write_directory(tree) &&
           end_block(writer, &start, &header->directory) && spool_flush(out, &writer->error) &&
           write_header(writer);
}

bool slog2_finish(struct slog2_writer *writer)
{
    if (writer->failed || writer->finished)
        return !writer->failed;
    writer->finished = true;
    if (writer->drawable_count == 0) {
        error_format(&writer->error, "there is no state, event or message to write");
        return writer_refuse(writer);
    }
    if (!complete_draft(writer))
        return writer_fail(writer);
    if (writer->late.count > 0 || writer->nesting.was_unsure || writer->folds_polls)
        return writer_resort(writer);
    return output_file_commit(&writer->out.file, &writer->error) || writer_fail(writer);
}

const struct slog2_header *slog2_written_header(const struct slog2_writer *writer)
{
    return &writer->header;
}
