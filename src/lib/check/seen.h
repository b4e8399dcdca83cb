/* The visited set of a modelled program: a hash table from a state's key to a depth. */
#ifndef FOURLINE_CHECK_SEEN_H
#define FOURLINE_CHECK_SEEN_H

#include <stdint.h>

enum {
    SEEN_KEYS_MAX = 1 << 15,
    SEEN_SLOTS = 2 * SEEN_KEYS_MAX,
    SEEN_NEVER = INT16_MAX, /* the depth of a key that has not been given one */
};

/* It starts as all zeros. */
struct seen {
    uint64_t keys[SEEN_SLOTS]; /* 0 in a free slot */
    int16_t depths[SEEN_SLOTS];
    uint16_t used[SEEN_KEYS_MAX]; /* the slots to clear, since most searches fill very few */
    int used_count;
};

/* Where the depth of the key is kept. The key is not 0, and the set has room for one more. */
int16_t *seen_depth(struct seen *seen, uint64_t key);

void seen_clear(struct seen *seen);

#endif
