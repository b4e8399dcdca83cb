/* The lower bound for boards that are too large for a table. A target is one line for one colour,
 * the finisher, to fill. A search carries the targets that can still be met in the steps left, and
 * gives up when there are none. docs/algorithms.md proves that no target is dropped too soon. */
#ifndef FOURLINE_SEARCH_TARGETS_H
#define FOURLINE_SEARCH_TARGETS_H

#include "lib/search/geometry.h"
#include "lib/search/solution.h"

/* A gap is a cell of the line that the finisher lacks, and its supply is the distance from it to
 * the finisher's nearest stone outside the line. All of this depends on the finisher's stones in
 * `watched` alone, so most moves leave it as it is. */
struct target {
    cell_set gaps;
    cell_set zone;    /* the cells that are nearer to some gap than its supply */
    cell_set watched; /* the line, the zone, and the cells beside the zone */
    uint8_t line;
    uint8_t own_steps; /* the sum of the supplies */
    uint8_t tour;      /* the moves that one blank needs, from when it stands in an end gap */
};

struct targets {
    cell_set stones; /* the finisher's */
    int count;
    struct target list[BOARD_LINES_MAX];
};

/* A lower bound on the steps to any win, for either colour: 0 if the position is won. */
int targets_bound(const struct geometry *geometry, const struct position *position);

/* Lists the targets that might be met on exactly the last of `steps` steps. Only those of `before`
 * are tried, which is the list from one step earlier, or NULL at the start. The position
 * must not be won. */
void targets_narrow(const struct geometry *geometry, const struct targets *before,
                    const struct position *position, int steps, struct targets *after);

#endif
