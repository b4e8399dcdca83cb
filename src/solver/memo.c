#include "solver/memo.h"

#include <stdlib.h>

enum { FIRST_BITS = 6, GROWTH_BITS = 2, LAST_BITS = 18 };

_Static_assert(sizeof(struct memo_entry) << LAST_BITS <= 8 << 20, "the memo may take 8 MiB");

/* A position has one slot, and takes it from whichever had it before. */
static struct memo_entry *slot_of(const struct memo *memo, cell_set mover, cell_set waiter)
{
    uint64_t hash = position_hash((struct position){.mover = mover, .waiter = waiter});
    return &memo->slots[hash >> (64 - memo->bits)];
}

static size_t slot_count(const struct memo *memo)
{
    return memo->slots == NULL ? 0 : (size_t)1 << memo->bits;
}

static bool grow(struct memo *memo)
{
    struct memo larger = *memo;
    larger.bits = memo->slots == NULL ? FIRST_BITS : memo->bits + GROWTH_BITS;
    larger.slots = calloc((size_t)1 << larger.bits, sizeof *larger.slots);
    if (larger.slots == NULL) {
        return false;
    }
    for (size_t i = 0; i < slot_count(memo); i++) {
        const struct memo_entry *entry = &memo->slots[i];
        if (entry->mover != 0) {
            *slot_of(&larger, entry->mover, entry->waiter) = *entry;
        }
    }
    free(memo->slots);
    *memo = larger;
    return true;
}

const struct memo_entry *memo_find(const struct memo *memo, struct position position)
{
    if (memo->slots == NULL) {
        return NULL;
    }
    const struct memo_entry *entry = slot_of(memo, position.mover, position.waiter);
    return entry->mover == position.mover && entry->waiter == position.waiter ? entry : NULL;
}

bool memo_store(struct memo *memo, struct position position, int steps, uint64_t solutions)
{
    if (memo->stores >= slot_count(memo) && memo->bits < LAST_BITS && !grow(memo)) {
        return false;
    }
    memo->stores++;
    *slot_of(memo, position.mover, position.waiter) =
        (struct memo_entry){position.mover, position.waiter, solutions, steps};
    return true;
}

void memo_free(struct memo *memo)
{
    free(memo->slots);
}
