#include "lib/search/solver.h"

#include "lib/search/graph_search.h"
#include "lib/search/iddfs.h"

const char *const algorithm_names[ALGORITHM_COUNT] = {"iddfs", "iddfs-plain", "bfs", "astar"};

enum outcome solver_solve(const struct table *table, enum algorithm algorithm, struct board board,
                          enum turn turn, struct work *work, struct solution *solution)
{
    solution->trace = work->trace;
    switch (algorithm) {
    case ALGORITHM_BFS:
    case ALGORITHM_ASTAR:
        return graph_search_solve(algorithm, board, turn, work, solution);
    case ALGORITHM_IDDFS_PLAIN:
        return iddfs_plain_solve(board, turn, work, solution);
    default:
        return iddfs_solve(table, board, turn, work, solution);
    }
}
