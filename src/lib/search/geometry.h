/* Constant tables of the distances round a line, for the target bound. geometry.awk writes them at
 * build time. A distance is the number of slides between two cells of an empty board, and a line's
 * own cells are its places, from 0 to 7. */
#ifndef FOURLINE_SEARCH_GEOMETRY_H
#define FOURLINE_SEARCH_GEOMETRY_H

#include <stddef.h>

#include "lib/rules/board.h"

/* Eight small numbers, a byte each, so that one addition serves all the places of a line. A lane's
 * top bit is its flag. A sum that starts from LANE_FLAGS has the flag set unless it is negative. */
typedef uint64_t lanes;

#define LANE_ONES UINT64_C(0x0101010101010101)
#define LANE_FLAGS UINT64_C(0x8080808080808080)

static inline lanes lanes_all(int number)
{
    return LANE_ONES * (unsigned)number;
}

/* A cone is a hill that falls away from one place by 1 with each cell. Each place has cones of
 * peak 2, 3 and 4. */
enum { CONES = 3, PEAK_MAX = CONES + 1 };

/* How a line looks from one cell. There is a lane for each place. Heights are doubled, since a move
 * of one colour takes two steps. */
struct view {
    _Alignas(128) lanes heights[CONES]; /* of the cell, on each cone */
    lanes stone_heights[CONES];         /* the same, but 0 for a cell of the line */
    lanes beyond[CONES];                /* how far the cell lies beyond each cone's foot */
    lanes distances;
    lanes across;   /* in every lane, the distance to a row or a column, which tours leave out */
    size_t tours;   /* which of a set of gaps' tours start from here */
    unsigned place; /* as a bit, or 0 for a cell outside the line */
};

/* The moves that a blank needs to fill some of the gaps. Lane n cuts them before the nth gap, so
 * lane 0 of `rest` is for all of them. Lanes with no gap never fit. */
struct tours {
    lanes before;
    lanes rest;
};

/* A row's tours start from 8 cells, and a diagonal's from the 36 on and below it. */
enum { TOUR_STARTS = 8 + 36 };

/* What follows from the places that a line lacks. */
struct gaps {
    lanes flags;
    lanes stretch;         /* flags from the first gap to the last */
    lanes costs[2][CONES]; /* twice (the gaps' heights + the peak - 1): at a row, at a diagonal */
    struct tours tours[TOUR_STARTS];
};

extern const struct view geometry_views[2 * BOARD_CELLS_MAX];
extern const struct gaps geometry_gaps[1 << BOARD_SIZE_MAX]; /* by a bit for each place */
extern const uint8_t geometry_view_numbers[][BOARD_LINES_MAX][BOARD_CELLS_MAX];

/* What view_of() needs to know of a line, which is numbered as by board_line(). */
static inline const uint8_t *views_of_line(int size, int line)
{
    return geometry_view_numbers[size - BOARD_SIZE_MIN][line];
}

static inline const struct view *view_of(const uint8_t *views, int cell)
{
    return &geometry_views[views[cell]];
}

/* The moves that one blank needs to fill all the gaps. */
static inline int tour_alone(const struct gaps *gaps, const struct view *blank)
{
    return (uint8_t)(gaps->tours[blank->tours].rest + blank->across);
}

#endif
