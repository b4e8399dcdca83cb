#include "lib/search/astar.h"

#include "lib/search/bound.h"
#include "lib/search/nodes.h"
#include "lib/search/targets.h"

/* All the estimates that are too long for a solution share the last list. */
enum { LIST_COUNT = STEPS_MAX + 2 };

/* Estimates are small whole numbers, so one stack for each does the work of a heap. A stack also
 * breaks ties towards the newest node, which tends to be the nearest to a win. */
struct open_lists {
    struct geometry geometry;
    int top[LIST_COUNT];
    int nodes_seen;
};

static int steps_to_go(const struct open_lists *open, struct position position)
{
    if (position.size != CLASSIC_SIZE) {
        return targets_bound(&open->geometry, &position);
    }
    return position_is_won(position) ? 0 : bound_by_lines(&position);
}

static void open_new_nodes(struct open_lists *open, struct node_store *store)
{
    for (; open->nodes_seen < store->count; open->nodes_seen++) {
        struct node *node = &store->nodes[open->nodes_seen];
        int estimate =
            node->depth + steps_to_go(open, node_store_position(store, open->nodes_seen));
        int list = estimate < LIST_COUNT ? estimate : LIST_COUNT - 1;
        node->next_open = open->top[list];
        open->top[list] = open->nodes_seen;
    }
}

/* Some open node lies on a shortest solution, so the best estimate is also a proved bound. */
static int take_best(struct open_lists *open, const struct node_store *store, int *steps_at_least)
{
    for (int estimate = 0; estimate < LIST_COUNT; estimate++) {
        int number = open->top[estimate];
        if (number != NODE_NONE) {
            open->top[estimate] = store->nodes[number].next_open;
            *steps_at_least = estimate > *steps_at_least ? estimate : *steps_at_least;
            return number;
        }
    }
    return NODE_NONE;
}

static enum outcome visit_best_first(struct node_store *store, struct solution *solution)
{
    struct open_lists open;
    open.nodes_seen = 0;
    if (store->size != CLASSIC_SIZE) {
        geometry_init(&open.geometry, store->size);
    }
    for (int list = 0; list < LIST_COUNT; list++) {
        open.top[list] = NODE_NONE;
    }
    enum outcome outcome = OUTCOME_UNSOLVABLE;
    for (;;) {
        open_new_nodes(&open, store);
        int best = take_best(&open, store, &solution->steps_at_least);
        if (best == NODE_NONE || !node_store_expand(store, best, solution, &outcome)) {
            return outcome;
        }
    }
}

enum outcome astar_solve(struct board board, enum turn turn, struct work *work,
                         struct solution *solution)
{
    return node_store_search(visit_best_first, board, turn, NODE_STORE_MAX, work, solution);
}
