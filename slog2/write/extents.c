#include "slog2/write/extents.h"

#include "common/cursor.h"
#include "common/store.h"
#include "slog2/layout.h"

enum { GATHERED = 2 << 20, OFFSET_IN_HEAD = 22 };

/* Beyond the end of any file. */
#define PROVISIONAL (INT64_C(1) << 62)

bool extents_claim(struct extents *extents, struct spool *out, int64_t size, struct error *err)
{
    int64_t before = extents->claim(size, extents->context);
    extents->claimed += size;
    out->flushed = HEADER_SIZE + before;
    return before >= 0 || error_set(err, "cannot agree with the other processes where to write");
}

bool extents_have_room(const struct extents *extents, const struct spool *out, size_t size)
{
    return !extents->claim || (extents->is_gathering && out->buffer.size + size <= GATHERED);
}

bool extents_begin(struct extents *extents, struct spool *out, size_t size, struct error *err)
{
    if (size > GATHERED / 2)
        return extents_claim(extents, out, (int64_t)size, err);
    extents->is_gathering = true;
    out->flushed = PROVISIONAL;
    return array_reserve(out->buffer.data, out->buffer.room, GATHERED) || error_no_memory(err);
}

int64_t settled_offset(int64_t offset, int64_t start)
{
    return offset >= PROVISIONAL ? offset - PROVISIONAL + start : offset;
}

void settle_heads(uint8_t *bytes, const struct head_places *places, int64_t start)
{
    for (size_t i = 0; i < places->count; i++) {
        uint8_t *at = bytes + places->items[i] + OFFSET_IN_HEAD;
        store_i64(at, settled_offset(load_i64(at), start));
    }
}

bool extents_flush(struct extents *extents, struct spool *out, int64_t *start, struct error *err)
{
    if (extents->is_gathering) {
        if (!extents_claim(extents, out, (int64_t)out->buffer.size, err))
            return false;
        settle_heads(out->buffer.data, &extents->heads, out->flushed);
    }
    *start = out->flushed;
    extents->is_gathering = false;
    extents->heads.count = 0;
    return spool_flush(out, err);
}
