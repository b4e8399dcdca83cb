#include "lib/check/seen.h"

_Static_assert(SEEN_SLOTS == UINT16_MAX + 1, "a slot's number wraps round by itself");

int16_t *seen_depth(struct seen *seen, uint64_t key)
{
    /* The top bits of a product with 2^64 divided by the golden ratio are well mixed. */
    uint16_t slot = (uint16_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 48);
    while (seen->keys[slot] != key && seen->keys[slot] != 0) {
        slot++;
    }
    if (seen->keys[slot] == 0) {
        seen->keys[slot] = key;
        seen->depths[slot] = SEEN_NEVER;
        seen->used[seen->used_count++] = slot;
    }
    return &seen->depths[slot];
}

void seen_clear(struct seen *seen)
{
    while (seen->used_count > 0) {
        seen->keys[seen->used[--seen->used_count]] = 0;
    }
}
