/* Lower bounds on the steps that a position needs. docs/algorithms.md proves them admissible. */
#ifndef FOURLINE_SEARCH_BOUND_H
#define FOURLINE_SEARCH_BOUND_H

#include "lib/search/table.h"

enum bound {
    BOUND_LINES,   /* bound_by_lines() */
    BOUND_TABLE,   /* table_distance(), which is exact */
    BOUND_TARGETS, /* targets.h */
};

/* The quickest way to prune at this size. `table` may be NULL. */
static inline enum bound bound_best(const struct table *table, int size)
{
    if (size != CLASSIC_SIZE) {
        return BOUND_TARGETS;
    }
    return table != NULL ? BOUND_TABLE : BOUND_LINES;
}

/* Counts the stones that must enter and leave the most promising line of a 4x4 position
 * that is not won. */
int bound_by_lines(const struct position *position);

#endif
