#include "solver/solver.h"

#include <stddef.h>

#include "solver/astar.h"
#include "solver/bfs.h"
#include "solver/iddfs.h"

const char *const algorithm_names[ALGORITHM_COUNT] = {"iddfs", "iddfs-plain", "bfs", "astar"};

static bool search(const struct table *table, enum algorithm algorithm, struct board board,
                   enum turn turn, struct solution *solution)
{
    switch (algorithm) {
    case ALGORITHM_BFS:
        return bfs_solve(board, turn, solution);
    case ALGORITHM_ASTAR:
        return astar_solve(board, turn, solution);
    case ALGORITHM_IDDFS_PLAIN:
        iddfs_solve(board, turn, bound_by_nothing, NULL, solution);
        return true;
    default:
        iddfs_solve(board, turn, table != NULL ? bound_by_table : bound_by_lines, table, solution);
        return true;
    }
}

enum outcome solver_solve(const struct table *table, enum algorithm algorithm, struct board board,
                          enum turn turn, struct work *work, struct solution *solution)
{
    *solution = (struct solution){0};
    if (!search(table, algorithm, board, turn, solution)) {
        work->stop = STOP_NO_MEMORY;
        return OUTCOME_STOPPED;
    }
    work->nodes += solution->nodes;
    return solution->steps == STEPS_NONE ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED;
}

enum outcome solver_steps(const struct table *table, struct board board, enum turn turn,
                          struct work *work, struct solution *solution)
{
    if (table == NULL || board.size != CLASSIC_SIZE) {
        return solver_solve(table, ALGORITHM_IDDFS, board, turn, work, solution);
    }
    solution->steps = table_steps(table, board, turn);
    return solution->steps == STEPS_NONE ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED;
}
