/* The transposition table: what a search has learnt about the positions that it has been through,
 * so that it need not go through them again when the same moves come in another order. Colours are
 * symmetric, so a fact holds for Black and for White. */
#ifndef FOURLINE_SEARCH_TRANSPOSITION_H
#define FOURLINE_SEARCH_TRANSPOSITION_H

#include <stddef.h>

#include "lib/rules/move.h"

/* No solution has fewer than `steps` steps, and `solutions` have just that many, perhaps none. */
struct transposition {
    cell_set mover;  /* 0 in a free slot */
    uint16_t blanks; /* their two cells, which with `mover` settle the position */
    uint16_t steps;
    uint32_t solutions;
};

/* Starts as all zeros, and takes memory only as it fills, so that short searches stay cheap.
 * Its owner frees `slots`. */
struct transposition_table {
    struct transposition *slots;
    int bits;            /* there are 2^bits slots */
    int count;           /* of the slots that are in use */
    size_t stores_to_go; /* before it grows */
};

static inline struct transposition transposition_key(const struct position *position)
{
    cell_set blanks = position_blanks(*position);
    return (struct transposition){
        .mover = position->mover,
        .blanks = (uint16_t)(cells_first(blanks) * BOARD_CELLS_MAX + cells_last(blanks)),
    };
}

/* A position has one slot, and takes it from whichever had it before. */
static inline struct transposition *transposition_slot(const struct transposition_table *table,
                                                       struct transposition key)
{
    return &table->slots[cells_hash(key.mover, key.blanks, table->bits)];
}

/* NULL if nothing is known. The entry lasts until the next store. */
static inline const struct transposition *
transposition_find(const struct transposition_table *table, const struct position *position)
{
    if (table->slots == NULL) {
        return NULL;
    }
    struct transposition key = transposition_key(position);
    const struct transposition *entry = transposition_slot(table, key);
    return entry->mover == key.mover && entry->blanks == key.blanks ? entry : NULL;
}

/* False when memory runs out. */
bool transposition_grow(struct transposition_table *table);

/* May forget another position to make room, and ignores a count that is too large for an entry.
 * False when memory runs out. */
static inline bool transposition_store(struct transposition_table *table,
                                       const struct position *position, int steps,
                                       uint64_t solutions)
{
    if (solutions > UINT32_MAX) {
        return true;
    }
    if (table->stores_to_go == 0 && !transposition_grow(table)) {
        return false;
    }
    struct transposition entry = transposition_key(position);
    entry.steps = (uint16_t)steps;
    entry.solutions = (uint32_t)solutions;
    struct transposition *slot = transposition_slot(table, entry);
    table->count += slot->mover == 0;
    *slot = entry;
    table->stores_to_go--;
    return true;
}

#endif
