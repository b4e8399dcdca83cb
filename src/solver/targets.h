/* The lower bound for boards that are too large for a table. A target is one line for one colour,
 * the finisher, to fill. A search carries the targets that can still be met in the steps left, and
 * gives up when there are none. docs/algorithms.md proves that no target is dropped too soon. */
#ifndef FOURLINE_SOLVER_TARGETS_H
#define FOURLINE_SOLVER_TARGETS_H

#include "solver/solution.h"

/* What the bound needs to know about a size. */
struct geometry {
    int size;
    cell_set lines[BOARD_LINES_MAX];
    uint8_t rows[BOARD_CELLS_MAX];
    uint8_t columns[BOARD_CELLS_MAX];
};

/* A cell of the line that the finisher lacks. */
struct gap {
    uint8_t cell;
    uint8_t supply; /* the distance to the finisher's nearest stone outside the line */
};

/* This depends on the finisher's stones alone, so most moves leave it as it is. */
struct target {
    cell_set watched; /* the line, and the cells no further from a gap than its supply */
    uint8_t line;
    uint8_t own_steps; /* the sum of the supplies */
    uint8_t gap_count;
    struct gap gaps[BOARD_SIZE_MAX]; /* in reading order */
};

struct targets {
    int count;
    struct target list[BOARD_LINES_MAX];
};

void geometry_init(struct geometry *geometry, int size);

/* A lower bound on the steps to any win, for either colour: 0 if the position is won. */
int targets_bound(const struct geometry *geometry, struct position position);

/* Lists the targets that might be met on exactly the last of `steps` steps. */
void targets_list(const struct geometry *geometry, struct position position, int steps,
                  struct targets *targets);

/* Keeps those of `before` that still might, now that `move` has led to `position`. */
void targets_narrow(const struct geometry *geometry, const struct targets *before, struct move move,
                    struct position position, int steps, struct targets *after);

#endif
