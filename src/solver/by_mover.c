#include "solver/by_mover.h"

#include "solver/retrograde.h"

enum { ALL_CELLS = (1 << CLASSIC_CELLS) - 1 };

static void fill_row(uint8_t *row, unsigned mover, const struct numbering *numbering,
                     const uint8_t *entries)
{
    unsigned others = ALL_CELLS & ~mover;
    for (unsigned rest = others; rest != 0; rest &= rest - 1) {
        unsigned later = rest & -rest;
        for (unsigned before = others & (later - 1); before != 0; before &= before - 1) {
            unsigned waiter = others & ~later & ~(before & -before);
            *row++ = entries[numbering_number(numbering, mover, waiter)] & ENTRY_DISTANCE;
        }
    }
}

void by_mover_fill(struct by_mover *table, const struct numbering *numbering,
                   const uint8_t *entries)
{
    uint16_t row = 0;
    for (unsigned high = 0; high < HALF_MASKS; high++) {
        table->first_with_high[high] = row;
        for (unsigned low = 0; low < HALF_MASKS; low++) {
            unsigned mover = high * HALF_MASKS + low;
            if (cells_count(mover) == CLASSIC_STONES) {
                table->place_of_low[low] = (uint8_t)(row - table->first_with_high[high]);
                fill_row(table->distances[row++], mover, numbering, entries);
            }
        }
    }
}
