#include "trace/etl/buffer.h"

#include <stdlib.h>

#include "common/memory.h"
#include "trace/etl/bytes.h"
#include "trace/etl/lz77.h"

enum { PEEK_SIZE = 256, SECTOR_SIZE = 512 };
enum { LZNT1 = 2, PLAIN_LZ77 = 3, LZ77_HUFFMAN = 4 };

bool etl_file_open(struct etl_file *file, const char *path, struct error *err)
{
    if (!input_file_open(&file->input, path, err))
        return false;
    if (etl_header_read(&file->header, &file->input, err))
        return true;
    input_file_close(&file->input);
    return false;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* How many of `size` bytes at `offset` the file has. */
static size_t within(const struct etl_file *file, int64_t offset, size_t size)
{
    int64_t left = file->input.size - offset;
    return left < (int64_t)size ? (size_t)left : size;
}

static size_t without_final_zeros(const uint8_t *bytes, size_t size)
{
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size;
}

/* Exactly, since there is a buffer for each CPU. */
static bool make_room(struct etl_buffer *buffer, size_t size, struct error *err)
{
    if (size <= buffer->room)
        return true;
    uint8_t *bytes = realloc(buffer->bytes, size);
    if (!bytes)
        return error_set(err, "out of memory");
    buffer->bytes = bytes;
    buffer->room = size;
    return true;
}

/* Reads on until the first `size` bytes of the stretch are there. */
static bool read_up_to(struct etl_buffer *buffer, const struct etl_file *file, size_t size,
                       struct error *err)
{
    size_t had = buffer->size;
    buffer->size = size;
    return size <= had || (make_room(buffer, size, err) &&
                           input_file_read(&file->input, buffer->offset + (int64_t)had,
                                           buffer->bytes + had, size - had, err));
}

/* False if the head cannot be a buffer's. */
static bool take_head(struct etl_buffer *buffer, const struct etl_file *file)
{
    const uint8_t *head = buffer->bytes;
    size_t size = etl_u32(head + BUFFER_SIZE_AT);
    size_t used = etl_u32(head + BUFFER_USED_AT);
    size_t most = file->header.buffer_size;
    unsigned flags = etl_u16(head + BUFFER_FLAGS_AT);
    bool is_compressed = flags & BUFFER_IS_COMPRESSED;
    bool fits = is_compressed ? used <= most && size <= 2 * most : used <= size && size <= most;
    if (!fits || size < BUFFER_HEAD_SIZE || used < BUFFER_HEAD_SIZE)
        return false;
    buffer->content = ETL_RECORDS;
    buffer->extent = within(file, buffer->offset, size);
    buffer->is_cut = buffer->extent < size;
    buffer->is_compressed = is_compressed;
    buffer->cpu = flags & BUFFER_HAS_WIDE_CPU ? etl_u16(head + BUFFER_CPU_AT) : head[BUFFER_CPU_AT];
    buffer->used = used;
    buffer->next = BUFFER_HEAD_SIZE;
    return true;
}

/* Without a head to go by, the next buffer is sought where one of the usual size would begin. */
static void take_other(struct etl_buffer *buffer, const struct etl_file *file)
{
    int64_t usual = file->header.buffer_size;
    bool is_blank = without_final_zeros(buffer->bytes, least(buffer->size, PEEK_SIZE)) == 0;
    buffer->extent = within(file, buffer->offset, (size_t)(usual - buffer->offset % usual));
    buffer->is_cut = !is_blank && buffer->size < BUFFER_HEAD_SIZE;
    buffer->content = is_blank || buffer->is_cut ? ETL_NOTHING : ETL_RUBBISH;
    buffer->is_compressed = false;
    buffer->used = buffer->next = 0;
}

static bool begin(struct etl_buffer *buffer, const struct etl_file *file, int64_t offset,
                  size_t size, struct error *err)
{
    buffer->offset = offset;
    buffer->size = 0;
    if (!read_up_to(buffer, file, within(file, offset, size), err))
        return false;
    if (buffer->size < BUFFER_HEAD_SIZE || !take_head(buffer, file))
        take_other(buffer, file);
    buffer->size = least(buffer->size, buffer->extent);
    buffer->end = least(buffer->size, buffer->used);
    return true;
}

static bool check_method(const struct etl_buffer *buffer, uint32_t method, struct error *err)
{
    if (method == PLAIN_LZ77)
        return true;
    const char *name = method == LZNT1 ? "LZNT1" : "an unknown method";
    return error_at(err, buffer->offset,
                    "the buffer is compressed with %s, and only plain LZ77 can be read; "
                    "use the trace as it was before Windows compressed it",
                    method == LZ77_HUFFMAN ? "LZ77 and Huffman codes" : name);
}

/* Replaces what was read by the first `size` bytes that it stands for, or as many as it can. */
static bool expand(struct etl_buffer *buffer, const struct etl_file *file, size_t size,
                   struct error *err)
{
    if (!check_method(buffer, file->header.compression, err))
        return false;
    size_t packed_size = buffer->size;
    if (!array_reserve(buffer->packed, buffer->packed_room, packed_size))
        return error_set(err, "out of memory");
    memcpy(buffer->packed, buffer->bytes, packed_size);
    if (!make_room(buffer, size, err))
        return false;
    size_t made = lz77_expand(buffer->packed + BUFFER_HEAD_SIZE, packed_size - BUFFER_HEAD_SIZE,
                              buffer->bytes + BUFFER_HEAD_SIZE, size - BUFFER_HEAD_SIZE);
    buffer->size = buffer->end = BUFFER_HEAD_SIZE + made;
    return true;
}

/* A copy of a running trace can turn to zeros at some sector among the last buffer's records. */
static bool cut_at_zeros(struct etl_buffer *buffer, const struct etl_file *file, struct error *err)
{
    size_t written = without_final_zeros(buffer->bytes, buffer->size);
    if ((written + SECTOR_SIZE - 1) / SECTOR_SIZE * SECTOR_SIZE >= buffer->end)
        return true;
    uint8_t after[BUFFER_HEAD_SIZE];
    int64_t offset = buffer->offset + (int64_t)buffer->extent;
    size_t size = within(file, offset, sizeof after);
    if (!input_file_read(&file->input, offset, after, size, err))
        return false;
    if (without_final_zeros(after, size) == 0) {
        buffer->is_cut = true;
        buffer->end = written;
    }
    return true;
}

bool etl_buffer_read(struct etl_buffer *buffer, const struct etl_file *file, int64_t offset,
                     struct error *err)
{
    size_t guess = file->header.mode & ETL_MODE_COMPRESSED ? PEEK_SIZE : file->header.buffer_size;
    if (!begin(buffer, file, offset, guess, err) || !read_up_to(buffer, file, buffer->extent, err))
        return false;
    buffer->end = least(buffer->size, buffer->used);
    if (!buffer->is_compressed)
        return offset == 0 || cut_at_zeros(buffer, file, err);
    if (!expand(buffer, file, buffer->used, err))
        return false;
    /* What a faulty stream gave before it failed cannot be trusted. */
    if (buffer->end < buffer->used && !buffer->is_cut)
        buffer->end = BUFFER_HEAD_SIZE;
    return true;
}

bool etl_buffer_peek(struct etl_buffer *buffer, const struct etl_file *file, int64_t offset,
                     struct error *err)
{
    return begin(buffer, file, offset, PEEK_SIZE, err) &&
           (!buffer->is_compressed || expand(buffer, file, least(buffer->used, PEEK_SIZE), err));
}

void etl_buffer_free(struct etl_buffer *buffer)
{
    free(buffer->bytes);
    free(buffer->packed);
    *buffer = (struct etl_buffer){0};
}

static bool is_filler(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != BUFFER_FILLER)
            return false;
    return true;
}

bool etl_buffer_is_damaged(const struct etl_buffer *buffer)
{
    if (buffer->content == ETL_RUBBISH)
        return true;
    if (buffer->next >= buffer->used)
        return false;
    if (buffer->end < buffer->used)
        return !buffer->is_cut;
    return !is_filler(buffer->bytes + buffer->next, buffer->used - buffer->next);
}
