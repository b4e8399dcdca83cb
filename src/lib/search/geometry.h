/* The lines and distances of one size of board, worked out once so that a search can look them up.
 * A distance is the number of slides between two cells on an empty board. */
#ifndef FOURLINE_SEARCH_GEOMETRY_H
#define FOURLINE_SEARCH_GEOMETRY_H

#include "lib/rules/board.h"

enum { DISTANCE_MAX = 2 * (BOARD_SIZE_MAX - 1) };

struct geometry {
    int size;
    cell_set lines[BOARD_LINES_MAX];
    uint8_t distances[BOARD_CELLS_MAX][BOARD_CELLS_MAX];
    cell_set within[DISTANCE_MAX + 1][BOARD_CELLS_MAX]; /* the cells within a distance of a cell */
};

/* Takes about a microsecond. */
void geometry_init(struct geometry *geometry, int size);

#endif
