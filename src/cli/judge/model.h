/* A plain search under rules that may be wrong, which predicts what a mistaken program prints. */
#ifndef FOURLINE_CLI_JUDGE_MODEL_H
#define FOURLINE_CLI_JUDGE_MODEL_H

#include "solver/solution.h"

enum {
    CELLS_TOP_ROW = 0x000F,
    CELLS_LAST_ROW = 0xF000,
    CELLS_FIRST_COLUMN = 0x1111,
    CELLS_LAST_COLUMN = 0x8888,
    CELLS_FALLING_DIAGONAL = 0x8421,
    CELLS_RISING_DIAGONAL = 0x1248,
};

enum passing {
    PASS_NEVER,
    PASS_BY_SWAPPING_BLANKS,
    PASS_WHEN_BLOCKED_FOR_A_STEP,
    PASS_WHEN_BLOCKED_FOR_FREE,
    PASS_AT_WILL,
};

enum edges {
    EDGES_CLOSED,
    EDGES_JOIN_ROWS, /* as in a flat array: a row's last cell touches the next row's first */
    EDGES_JOIN_OPPOSITE,
};

enum opening {
    OPENING_SEES_WIN,
    OPENING_COUNTS_FROM_ONE, /* sees the win, but only once the depth limit is 1 */
    OPENING_MOVES_FIRST,
    OPENING_SEES_ONLY_MOVER, /* moves first, and then looks only at the colour that moved */
};

/* Many programs carry the two blanks' places through the search. Once the blanks have swapped,
 * both places name one cell, and soon one of them names a stone, which then moves as a blank. */
enum tracking {
    TRACKING_NONE,
    TRACKING_SWAPS,          /* and bars the colours by turns */
    TRACKING_SWAPS_AND_BARS, /* whatever moved last, be it a blank */
    TRACKING_OVERWRITES,
};

/* All zeros are the right rules. */
struct rules {
    enum turn starter;
    enum passing passing;
    enum edges edges;
    enum opening opening;
    enum tracking tracking;
    cell_set missed_lines[2]; /* the cells of each */
};

/* The fewest steps under these rules, or STEPS_NONE if that is more than `limit`. */
int model_steps(const struct rules *rules, struct board board, int limit);

#endif
