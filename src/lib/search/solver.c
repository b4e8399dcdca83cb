#include "lib/search/solver.h"

#include <stddef.h>

#include "lib/search/astar.h"
#include "lib/search/bfs.h"
#include "lib/search/iddfs.h"
#include "lib/search/iddfs_plain.h"
#include "lib/search/nodes.h"

const char *const algorithm_names[ALGORITHM_COUNT] = {"iddfs", "iddfs-plain", "bfs", "astar"};

static enum outcome deepen(const struct table *table, struct board board, enum turn turn,
                           struct work *work, struct solution *solution)
{
    struct iddfs search;
    iddfs_begin(&search, bound_best(table, board.size), table, board.size, work);
    enum outcome outcome = iddfs_solve(&search, board, turn, solution);
    iddfs_end(&search);
    return outcome;
}

enum outcome solver_solve(const struct table *table, enum algorithm algorithm, struct board board,
                          enum turn turn, struct work *work, struct solution *solution)
{
    switch (algorithm) {
    case ALGORITHM_BFS:
        return bfs_solve(board, turn, NODE_STORE_MAX, work, solution);
    case ALGORITHM_ASTAR:
        return astar_solve(board, turn, work, solution);
    case ALGORITHM_IDDFS_PLAIN:
        return iddfs_plain_solve(board, turn, work, solution);
    default:
        return deepen(table, board, turn, work, solution);
    }
}
