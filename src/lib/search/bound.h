/* Lower bounds on the steps that a position needs. Each asks what it would take to fill one line,
 * in a game that is easier than the real one. docs/algorithms.md defines the terms (gaps, tours,
 * hills) and proves that no bound is too high. More hills were found to prune little more. */
#ifndef FOURLINE_SEARCH_BOUND_H
#define FOURLINE_SEARCH_BOUND_H

#include "lib/search/geometry.h"
#include "lib/search/one_blank.h"
#include "lib/search/solution.h"

/* Counts the stones that must enter and leave the most promising line of a 4x4 position
 * that is not won. */
int bound_by_lines(const struct position *position);

/* Larger boards have the target bound. A target is one line for one colour, the finisher, to fill.
 * Its gaps are the places that the finisher lacks. */
struct target {
    lanes stone_heights[CONES]; /* summed over the finisher's stones outside the line */
    const uint8_t *views;
    uint8_t gaps; /* a bit for each */
    uint8_t line;
    bool is_diagonal;
};

/* A search carries the targets that might be met on exactly the last of the steps left, and gives
 * up when there are none. The finisher is the mover if that number is odd, and else the waiter. */
struct targets {
    int count;
    struct target list[BOARD_LINES_MAX];
};

/* Both colours' targets on a board, worked out only as far as they are needed. */
struct survey {
    struct board board;
    struct surveyed_line {
        struct target target;
        int tour;         /* the fewest moves in which the blanks can visit its gaps */
        bool has_heights; /* most lines are ruled out by that, and never need them */
    } lines[2][BOARD_LINES_MAX];
};

void survey_board(struct survey *survey, struct board board);

/* Lists the targets for a solution of so many steps, at least 1. False if there are none. */
bool survey_targets(struct survey *survey, enum color starter, int steps, struct targets *targets);

/* The fewest steps for which there is a target, or 0 if the board is won. */
int survey_bound(struct survey *survey, enum turn turn);

/* A move that a search is trying. */
struct step {
    struct move move;
    struct position position; /* after it */
    int still_blank;          /* the cell of the one that it does not move */
    int left;                 /* the steps after it */
};

/* Lists those of `before` that a step leaves within reach. False if there are none, unless the step
 * itself fills a line. */
bool targets_narrow(const struct targets *before, const struct step *step,
                    struct one_blank_game *game, struct targets *after);

#endif
