#include "lib/search/solver.h"

#include "lib/search/graph_search.h"
#include "lib/search/iddfs.h"

const char *const algorithm_names[ALGORITHM_COUNT] = {"iddfs", "iddfs-plain", "bfs", "astar"};

static enum outcome solve_by_iddfs(const struct table *table, struct board board, enum turn turn,
                                   struct work *work, struct solution *solution)
{
    struct iddfs search;
    iddfs_begin(&search, table, board.size, work);
    enum outcome outcome = iddfs_solve(&search, board, turn, solution);
    iddfs_end(&search);
    return outcome;
}

enum outcome solver_solve(const struct table *table, enum algorithm algorithm, struct board board,
                          enum turn turn, struct work *work, struct solution *solution)
{
    solution->trace = work->trace;
    switch (algorithm) {
    case ALGORITHM_BFS:
        return bfs_solve(board, turn, work, solution);
    case ALGORITHM_ASTAR:
        return astar_solve(board, turn, work, solution);
    case ALGORITHM_IDDFS_PLAIN:
        return iddfs_plain_solve(board, turn, work, solution);
    default:
        return solve_by_iddfs(table, board, turn, work, solution);
    }
}
