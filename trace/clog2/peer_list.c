#include "trace/clog2/peer_list.h"

enum { ROOM = CLOG2_CARGO_SIZE - CLOG2_PEER_LIST_AT, MORE = 0x80, DIGIT_BITS = 7, MOST_DIGITS = 5 };

static size_t store_number(uint8_t *bytes, int32_t number)
{
    size_t size = 0;
    uint32_t rest = (uint32_t)number + 1;
    for (; rest >= MORE; rest >>= DIGIT_BITS)
        bytes[size++] = (uint8_t)(rest | MORE);
    bytes[size++] = (uint8_t)rest;
    return size;
}

static bool load_number(const uint8_t bytes[ROOM], size_t *position, int32_t *number)
{
    uint32_t sum = 0;
    for (int i = 0; i < MOST_DIGITS && *position < ROOM; i++) {
        uint32_t digit = bytes[(*position)++];
        sum |= digit % MORE << DIGIT_BITS * i;
        if (digit < MORE) {
            *number = (int32_t)(sum - 1);
            return true;
        }
    }
    return false;
}

void clog2_peer_list_add(struct clog2_peer_list *list, struct clog2_peer peer)
{
    uint8_t bytes[2 * MOST_DIGITS];
    size_t size = store_number(bytes, peer.world_rank);
    size += store_number(bytes + size, peer.tag);
    if (list->size + size > ROOM)
        return;
    memcpy(list->cargo + CLOG2_PEER_LIST_AT + list->size, bytes, size);
    list->size += size;
}

const uint8_t *clog2_peer_list_finish(struct clog2_peer_list *list, bool is_mixed)
{
    memcpy(list->cargo, CLOG2_PEER_LIST_MARKER, CLOG2_MIXED_AT);
    list->cargo[CLOG2_MIXED_AT] = is_mixed;
    return list->size > 0 ? list->cargo : NULL;
}

bool clog2_next_peer(const uint8_t cargo[CLOG2_CARGO_SIZE], size_t *position,
                     struct clog2_peer *peer)
{
    const uint8_t *bytes = cargo + CLOG2_PEER_LIST_AT;
    return load_number(bytes, position, &peer->world_rank) && peer->world_rank >= 0 &&
           load_number(bytes, position, &peer->tag);
}
