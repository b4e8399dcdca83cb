#include "lib/search/transposition.h"

#include <stdlib.h>

enum { FIRST_BITS = 7, GROWTH_BITS = 2, LAST_BITS = 19 };

/* A small table stays in cache, which is worth more than the entries that it loses. */
enum { STORES_PER_SLOT = 3 };

_Static_assert(sizeof(struct transposition) << LAST_BITS <= 8 << 20, "the table may take 8 MiB");

static size_t slot_count(const struct transposition_table *table)
{
    return table->slots == NULL ? 0 : (size_t)1 << table->bits;
}

bool transposition_grow(struct transposition_table *table)
{
    struct transposition_table larger = *table;
    larger.bits = table->slots == NULL ? FIRST_BITS : table->bits + GROWTH_BITS;
    larger.slots = calloc((size_t)1 << larger.bits, sizeof *larger.slots);
    if (larger.slots == NULL) {
        return false;
    }
    for (size_t i = 0; i < slot_count(table); i++) {
        if (table->slots[i].mover != 0) {
            *transposition_slot(&larger, table->slots[i]) = table->slots[i];
        }
    }
    larger.stores_to_go = larger.bits < LAST_BITS
                              ? STORES_PER_SLOT * (slot_count(&larger) - slot_count(table))
                              : SIZE_MAX;
    free(table->slots);
    *table = larger;
    return true;
}
