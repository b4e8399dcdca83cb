/* Analysis of a board: how many shortest solutions it has, and how many steps each move leaves. */
#ifndef FOURLINE_SEARCH_ANALYSIS_H
#define FOURLINE_SEARCH_ANALYSIS_H

#include "lib/search/table.h"

struct rated_move {
    struct move move;
    int steps; /* left after it, or STEPS_NONE */
    bool optimal;
};

struct analysis {
    int steps;          /* or STEPS_NONE */
    int steps_at_least; /* when it was stopped */
    uint64_t solutions; /* shortest move sequences: 1 when won, 0 when there is no win */
    int move_count;
    struct rated_move moves[MOVES_MAX]; /* best first, dead ends last, ties in tie order */
};

enum outcome analysis_run(const struct table *table, struct board board, enum turn turn,
                          struct work *work, struct analysis *analysis);

#endif
