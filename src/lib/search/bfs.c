#include "lib/search/bfs.h"

#include "lib/search/nodes.h"

/* The store keeps nodes in order of arrival, so it is the queue as well. */
static enum outcome visit_in_order(struct node_store *store, struct solution *solution)
{
    enum outcome outcome = OUTCOME_UNSOLVABLE;
    for (int next = 0; next < store->count; next++) {
        solution->steps_at_least = store->nodes[next].depth;
        if (!node_store_expand(store, next, solution, &outcome)) {
            break;
        }
    }
    return outcome;
}

enum outcome bfs_solve(struct board board, enum turn turn, int max_positions, struct work *work,
                       struct solution *solution)
{
    return node_store_search(visit_in_order, board, turn, max_positions, work, solution);
}
