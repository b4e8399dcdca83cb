/* What a search has learnt about the positions that it has been through, so that it need not go
 * through them again when the same moves come in another order. Colours are symmetric, so a fact
 * holds for Black and for White. */
#ifndef FOURLINE_SEARCH_MEMO_H
#define FOURLINE_SEARCH_MEMO_H

#include <stddef.h>

#include "lib/rules/move.h"

/* No solution has fewer than `steps` steps, and `solutions` have just that many, perhaps none. */
struct memo_entry {
    cell_set mover;  /* 0 in a free slot */
    uint16_t blanks; /* their two cells, which with `mover` settle the position */
    uint16_t steps;
    uint32_t solutions;
};

/* Starts as all zeros, and takes memory only as it fills, so that short searches stay cheap. */
struct memo {
    struct memo_entry *slots;
    int bits; /* there are 2^bits slots */
    size_t stores;
};

/* NULL if nothing is known. The entry lasts until the next store. */
const struct memo_entry *memo_find(const struct memo *memo, const struct position *position);

/* May forget another position to make room, and ignores a count that is too large for an entry.
 * False when memory runs out. */
bool memo_store(struct memo *memo, const struct position *position, int steps, uint64_t solutions);

void memo_free(struct memo *memo);

#endif
