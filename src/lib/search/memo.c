#include "lib/search/memo.h"

#include <stdlib.h>

#include "lib/search/hash.h"

enum { FIRST_BITS = 7, GROWTH_BITS = 2, LAST_BITS = 19 };

/* A small memo stays in cache, which is worth more than the entries that it loses. */
enum { STORES_PER_SLOT = 3 };

_Static_assert(sizeof(struct memo_entry) << LAST_BITS <= 8 << 20, "the memo may take 8 MiB");

static struct memo_entry key_of(const struct position *position)
{
    cell_set blanks = position_blanks(*position);
    return (struct memo_entry){
        .mover = position->mover,
        .blanks = (uint16_t)(cells_first(blanks) * BOARD_CELLS_MAX + cells_last(blanks)),
    };
}

/* A position has one slot, and takes it from whichever had it before. */
static struct memo_entry *slot_of(const struct memo *memo, struct memo_entry key)
{
    return &memo->slots[hash_pair(key.mover, key.blanks) >> (64 - memo->bits)];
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
        if (memo->slots[i].mover != 0) {
            *slot_of(&larger, memo->slots[i]) = memo->slots[i];
        }
    }
    free(memo->slots);
    *memo = larger;
    return true;
}

const struct memo_entry *memo_find(const struct memo *memo, const struct position *position)
{
    if (memo->slots == NULL) {
        return NULL;
    }
    struct memo_entry key = key_of(position);
    const struct memo_entry *entry = slot_of(memo, key);
    return entry->mover == key.mover && entry->blanks == key.blanks ? entry : NULL;
}

bool memo_store(struct memo *memo, const struct position *position, int steps, uint64_t solutions)
{
    if (solutions > UINT32_MAX) {
        return true;
    }
    if (memo->stores >= STORES_PER_SLOT * slot_count(memo) && memo->bits < LAST_BITS &&
        !grow(memo)) {
        return false;
    }
    struct memo_entry entry = key_of(position);
    entry.steps = (uint16_t)steps;
    entry.solutions = (uint32_t)solutions;
    *slot_of(memo, entry) = entry;
    memo->stores++;
    return true;
}

void memo_free(struct memo *memo)
{
    free(memo->slots);
}
