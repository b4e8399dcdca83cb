/* The distance from every 4x4 position to a win. Read-only once built, so threads may share it. */
#ifndef FOURLINE_SEARCH_TABLE_H
#define FOURLINE_SEARCH_TABLE_H

#include "lib/search/solution.h"

struct table;

/* How hard a board is when either colour may start. Every board is then solvable. */
struct rating {
    int steps;
    bool unique; /* it has exactly one shortest solution */
};

/* Takes some milliseconds. NULL when memory runs out. */
struct table *table_build(void);
void table_free(struct table *table);

/* STEPS_UNREACHABLE when there is no win. */
int table_distance(const struct table *table, const struct position *position);

/* STEPS_NONE when there is no win. The stones are passed singly, in registers: copying a board for
 * the call takes longer than the look-up. */
int table_steps_of_stones(const struct table *table, cell_set black, cell_set white,
                          enum turn turn);

static inline int table_steps(const struct table *table, struct board board, enum turn turn)
{
    return table_steps_of_stones(table, board.black, board.white, turn);
}

/* Boards are numbered from 0 to CLASSIC_BOARDS - 1, in alphabetical order. */
struct board table_board(const struct table *table, uint32_t number);
struct rating table_rating(const struct table *table, uint32_t number);

#endif
