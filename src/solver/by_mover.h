/* The 4x4 distances in the order in which a search reads them. After any one position's moves, the
 * same stones are next to move. So with a row for each set of the mover's stones, all that a
 * position leads to lies in one row, and costs one cache miss where alphabetical order costs ten.
 */
#ifndef FOURLINE_SOLVER_BY_MOVER_H
#define FOURLINE_SOLVER_BY_MOVER_H

#include "solver/numbering.h"

enum {
    MOVER_SETS = 11440, /* ways to put 7 stones on 16 cells */
    BLANK_PAIRS = 36,   /* ways to leave 2 of the other 9 cells blank */
};

/* Rows are in the order of the masks as numbers. A mask's row is that of the first with its high
 * byte, plus the place of its low byte among those with as many bits. */
struct by_mover {
    uint16_t first_with_high[HALF_MASKS];
    uint8_t place_of_low[HALF_MASKS];
    uint8_t distances[MOVER_SETS][BLANK_PAIRS];
};

/* Takes the entries that retrograde_run() has made. */
void by_mover_fill(struct by_mover *table, const struct numbering *numbering,
                   const uint8_t *entries);

/* Pairs of blanks go by the later one's place among the cells that the mover lacks, then by the
 * earlier one's: (0, 1), (0, 2), (1, 2), (0, 3) and so on. */
static inline int by_mover_distance(const struct by_mover *table, cell_set mover, cell_set blanks)
{
    int row = table->first_with_high[mover / HALF_MASKS] + table->place_of_low[mover % HALF_MASKS];
    int earlier = cells_count(~mover & (cell_mask(cells_first(blanks)) - 1));
    int later = cells_count(~mover & (cell_mask(cells_last(blanks)) - 1));
    return table->distances[row][later * (later - 1) / 2 + earlier];
}

#endif
