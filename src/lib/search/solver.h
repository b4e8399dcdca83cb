/* The four algorithms that users choose between. */
#ifndef FOURLINE_SEARCH_SOLVER_H
#define FOURLINE_SEARCH_SOLVER_H

#include "lib/search/table.h"

extern const char *const algorithm_names[ALGORITHM_COUNT];

/* Only ALGORITHM_IDDFS reads the table, and only at size 4. Given NULL it finds the same moves with
 * more nodes. */
enum outcome solver_solve(const struct table *table, enum algorithm algorithm, struct board board,
                          enum turn turn, struct work *work, struct solution *solution);

/* Iterative deepening as the textbook has it. */
enum outcome iddfs_plain_solve(struct board board, enum turn turn, struct work *work,
                               struct solution *solution);

/* The default search, for those who read only `steps` and `steps_at_least`. It is inline because
 * at size 4 a call would cost as much as the look-up. */
static inline enum outcome solver_steps(const struct table *table, struct board board,
                                        enum turn turn, struct work *work,
                                        struct solution *solution)
{
    if (table == NULL || board.size != CLASSIC_SIZE) {
        return solver_solve(table, ALGORITHM_IDDFS, board, turn, work, solution);
    }
    solution->steps = table_steps(table, board, turn);
    return solution->steps == STEPS_NONE ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED;
}

#endif
