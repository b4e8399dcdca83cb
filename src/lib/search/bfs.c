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

/* The room that the check has at first, and at most: 2.5 MiB. */
enum { FIRST_LOOP_POSITIONS = 32, LOOP_DOUBLINGS_MAX = 11 };

/* Once rounds are longer than nearly every board needs, every other one is followed by a search
 * with a little room, doubled each time. If that runs out of new positions, there is no win. */
enum round_end bfs_check_for_closed_loop(struct board board, enum turn turn, int limit,
                                         struct work *work, struct solution *solution)
{
    if (limit >= STEPS_MAX) {
        work->stop = STOP_MEMORY_LIMIT;
        return ROUND_STOPPED;
    }
    if (limit <= 2 * board.size || limit % 2 == 0) {
        return ROUND_CUTOFF;
    }
    int room = FIRST_LOOP_POSITIONS << least(limit / 2 - board.size, LOOP_DOUBLINGS_MAX);
    enum stop earlier_stop = work->stop;
    struct solution check;
    enum outcome outcome = bfs_solve(board, turn, room, work, &check);
    for (int depth = 0; depth < check.depth_count; depth++) {
        solution_count_nodes(solution, depth, check.by_depth[depth]);
    }
    if (outcome == OUTCOME_STOPPED && work->stop != STOP_MEMORY_LIMIT) {
        return ROUND_STOPPED;
    }
    work->stop = earlier_stop;
    return outcome == OUTCOME_UNSOLVABLE ? ROUND_DEAD_END : ROUND_CUTOFF;
}
