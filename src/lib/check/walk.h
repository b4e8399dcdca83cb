/* A fixed order in which to look through the 4x4 boards, so that a choice among them comes out the
 * same on every machine and neighbours in it are unalike. */
#ifndef FOURLINE_CHECK_WALK_H
#define FOURLINE_CHECK_WALK_H

#include "lib/search/table.h"

/* It starts as all zeros but for the table. */
struct walk {
    const struct table *table;
    uint32_t number;
};

/* The next board whose steps are in the range. Every number from 0 to 7 has boards. */
static inline struct board walk_next(struct walk *walk, int min_steps, int max_steps)
{
    /* The stride shares no factor with the number of boards, so the walk meets them all. */
    enum { STRIDE = 254537 };
    for (;;) {
        walk->number = (walk->number + STRIDE) % CLASSIC_BOARDS;
        int steps = table_rating(walk->table, walk->number).steps;
        if (steps >= min_steps && steps <= max_steps) {
            return table_board(walk->table, walk->number);
        }
    }
}

#endif
