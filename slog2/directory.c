/* Reads the tree directory in pieces: it grows with the file, and queries do not need it. */
#include <inttypes.h>
#include <stdlib.h>

#include "slog2/file.h"
#include "slog2/layout.h"

enum { COUNT_SIZE = 4 };

static bool fail(struct slog2_file *file)
{
    error_format_prefix(&file->error, "TreeDir");
    return file_explain_damage(file);
}

static size_t room_for_entries(const struct slog2_file *file)
{
    int32_t size = file->header.directory.size;
    return size < COUNT_SIZE ? 0 : (size_t)(size - COUNT_SIZE) / NODE_HEAD_SIZE;
}

bool slog2_directory_size(struct slog2_file *file, size_t *count)
{
    int64_t offset = file->header.directory.offset;
    uint8_t bytes[COUNT_SIZE];
    if (!input_file_read(&file->input, offset, bytes, sizeof bytes, &file->error))
        return fail(file);
    int32_t stored = load_i32(bytes);
    if (stored < 0 || (size_t)stored > room_for_entries(file)) {
        error_format_at(&file->error, offset, "a count of %" PRId32 " nodes, with room for %zu",
                        stored, room_for_entries(file));
        return fail(file);
    }
    *count = (size_t)stored;
    return true;
}

bool slog2_directory_read(struct slog2_file *file, size_t first, size_t count,
                          struct slog2_node_head *heads)
{
    size_t room = room_for_entries(file);
    if (first > room || count > room - first)
        return error_set(&file->error, "%s: TreeDir has no entry %zu", file->path,
                         first + count - 1);
    if (count == 0)
        return true;
    struct slog2_block block = {
        file->header.directory.offset + COUNT_SIZE + (int64_t)(first * NODE_HEAD_SIZE),
        (int32_t)(count * NODE_HEAD_SIZE),
    };
    uint8_t *bytes = file_read_block(file, block);
    if (!bytes)
        return fail(file);
    struct cursor c = cursor_over(bytes, (size_t)block.size, block.offset);
    for (size_t i = 0; i < count; i++) {
        heads[i].depth = cursor_i16(&c);
        heads[i].position = cursor_i32(&c);
        heads[i].span = cursor_span(&c);
        heads[i].block = cursor_block(&c);
    }
    free(bytes);
    return true;
}
