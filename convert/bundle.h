/* Plain bytes for another process of this command, which takes them out in the same order. */
#ifndef CONVERT_BUNDLE_H
#define CONVERT_BUNDLE_H

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "sync/team/team.h"

/* Starts zeroed. */
struct bundle {
    uint8_t *bytes;
    size_t size, room, taken;
};

static inline void bundle_put(struct bundle *bundle, const void *bytes, size_t size)
{
    must_reserve(bundle->bytes, bundle->room, bundle->size + size);
    if (size > 0)
        memcpy(bundle->bytes + bundle->size, bytes, size);
    bundle->size += size;
}

static inline void bundle_put_text(struct bundle *bundle, const char *text)
{
    bundle_put(bundle, text, strlen(text) + 1);
}

static inline bool bundle_has_more(const struct bundle *bundle)
{
    return bundle->taken < bundle->size;
}

static inline void bundle_take(struct bundle *bundle, void *bytes, size_t size)
{
    assert(size <= bundle->size - bundle->taken);
    if (size > 0)
        memcpy(bytes, bundle->bytes + bundle->taken, size);
    bundle->taken += size;
}

/* It lives as long as the bundle. */
static inline const char *bundle_take_text(struct bundle *bundle)
{
    const char *text = (const char *)bundle->bytes + bundle->taken;
    bundle->taken += strlen(text) + 1;
    return text;
}

#define BUNDLE_PUT(bundle, object) bundle_put(bundle, &(object), sizeof(object))
#define BUNDLE_TAKE(bundle, object) bundle_take(bundle, &(object), sizeof(object))

static inline void bundle_free(struct bundle *bundle)
{
    free(bundle->bytes);
    *bundle = (struct bundle){0};
}

/* Frees it. */
static inline void bundle_send(struct bundle *bundle, int to)
{
    team_send(to, bundle->bytes, bundle->size);
    bundle_free(bundle);
}

static inline struct bundle bundle_receive(int from)
{
    struct blob blob = team_receive(from);
    return (struct bundle){blob.bytes, blob.size, blob.size, 0};
}

/* Collective. Gives each process the root's. */
static inline void bundle_broadcast(struct bundle *bundle, int root)
{
    struct blob blob = team_broadcast(root, bundle->bytes, bundle->size);
    bundle_free(bundle);
    *bundle = (struct bundle){blob.bytes, blob.size, blob.size, 0};
}

/* Collective. Whether all have the same. Frees it. */
static inline bool bundle_is_shared(struct bundle *bundle)
{
    struct blob first = team_broadcast(0, bundle->bytes, bundle->size);
    bool is_same = first.size == bundle->size &&
                   (first.size == 0 || memcmp(first.bytes, bundle->bytes, first.size) == 0);
    free(first.bytes);
    bundle_free(bundle);
    return team_agree(is_same, &(struct error){""});
}

#endif
