#include "lib/search/graph_search.h"

#include <stdlib.h>

#include "lib/search/bound.h"
#include "lib/search/trace.h"

enum {
    NODE_NONE = -1,
    NODE_STORE_MAX = 1 << 20, /* which bounds its memory */
};

/* A position and the move that led to it, taken apart so that they fit in 32 bytes. */
struct node {
    cell_set mover;
    cell_set waiter;
    int parent;
    int depth;
    union {
        int next_open; /* until the node is visited: A* links its open lists through this */
        int visit;     /* afterwards: its index in the trace, if there is one */
    };
    uint8_t color; /* to move */
    uint8_t from;
    uint8_t to;
};

/* Nodes are numbered in the order of their arrival, and may move in memory when more are added. */
struct node_store {
    int size;
    int max_count;
    enum graph_order order;
    struct work *work;
    struct node *nodes;
    int count;
    int capacity;
    int *slots; /* the visited set: an open-addressed hash of node numbers */
};

enum { FIRST_CAPACITY = 32, SLOTS_PER_NODE = 2 };

/* Memory peaks in the last doubling, while realloc() holds both the old nodes and the new. */
_Static_assert((3 * sizeof(struct node) + SLOTS_PER_NODE * sizeof(int)) * NODE_STORE_MAX / 2 <=
                   52 << 20,
               "docs/deploy.md allows a search 52 MiB");

static bool same_position(const struct node *a, const struct node *b)
{
    return a->mover == b->mover && a->waiter == b->waiter && a->color == b->color;
}

static int *find_slot(const struct node_store *store, const struct node *node)
{
    uint32_t mask = (uint32_t)store->capacity * SLOTS_PER_NODE - 1;
    uint32_t slot = cells_hash(node->mover, node->waiter, 32) & mask;
    while (store->slots[slot] != NODE_NONE &&
           !same_position(&store->nodes[store->slots[slot]], node)) {
        slot = (slot + 1) & mask;
    }
    return &store->slots[slot];
}

static bool grow(struct node_store *store)
{
    if (store->capacity >= store->max_count) {
        return work_stop(store->work, STOP_MEMORY_LIMIT);
    }
    int capacity = store->capacity == 0 ? FIRST_CAPACITY : 2 * store->capacity;
    struct node *nodes = realloc(store->nodes, (size_t)capacity * sizeof *nodes);
    if (nodes == NULL) {
        return work_stop(store->work, STOP_NO_MEMORY);
    }
    store->nodes = nodes;
    int *slots = realloc(store->slots, (size_t)capacity * SLOTS_PER_NODE * sizeof *slots);
    if (slots == NULL) {
        return work_stop(store->work, STOP_NO_MEMORY);
    }
    store->slots = slots;
    store->capacity = capacity;

    for (int slot = 0; slot < capacity * SLOTS_PER_NODE; slot++) {
        slots[slot] = NODE_NONE;
    }
    for (int number = 0; number < store->count; number++) {
        if (work_is_cancelled(store->work)) {
            return work_stop(store->work, STOP_CANCELLED);
        }
        *find_slot(store, &nodes[number]) = number;
    }
    return true;
}

static bool add(struct node_store *store, struct position position, int parent, struct move move)
{
    if (store->count == store->capacity && !grow(store)) {
        return false;
    }
    struct node node = {
        .mover = position.mover,
        .waiter = position.waiter,
        .parent = parent,
        .depth = parent == NODE_NONE ? 0 : store->nodes[parent].depth + 1,
        .color = (uint8_t)position.color,
        .from = move.from,
        .to = move.to,
    };
    int *slot = find_slot(store, &node);
    if (*slot == NODE_NONE || store->nodes[*slot].depth > node.depth) {
        *slot = store->count;
        store->nodes[store->count++] = node;
    }
    return true;
}

static struct position node_store_position(const struct node_store *store, int number)
{
    const struct node *node = &store->nodes[number];
    return (struct position){node->mover, node->waiter, (enum color)node->color, store->size};
}

static enum outcome read_path(const struct node_store *store, int number, struct solution *solution)
{
    const struct node *node = &store->nodes[number];
    if (node->depth > STEPS_MAX) {
        store->work->stop = STOP_MEMORY_LIMIT;
        return OUTCOME_STOPPED;
    }
    solution->steps = node->depth;
    for (; node->parent != NODE_NONE; node = &store->nodes[node->parent]) {
        solution->moves[node->depth - 1] =
            (struct move){color_other((enum color)node->color), node->from, node->to};
    }
    return OUTCOME_SOLVED;
}

/* The bound that guides A*. */
__attribute__((always_inline)) static inline int steps_to_go(struct position position)
{
    if (position.size == CLASSIC_SIZE) {
        return position_is_won(position) ? 0 : bound_by_lines(&position);
    }
    /* Colours are symmetric, so the mover may as well be Black. */
    struct survey survey;
    survey_board(&survey, (struct board){position.mover, position.waiter, position.size});
    return survey_bound(&survey, TURN_BLACK);
}

/* Records a visit that has tried so many moves, and that began with `count_before` nodes. */
__attribute__((noinline)) static void record(struct node_store *store, int number, int tried,
                                             int count_before)
{
    struct node *node = &store->nodes[number];
    struct position position = node_store_position(store, number);
    int parent = node->parent == NODE_NONE ? TRACE_NONE : store->nodes[node->parent].visit;
    int bound = store->order == BEST_FIRST ? steps_to_go(position) : TRACE_NONE;
    node->visit =
        trace_add(store->work, (struct visit){position, VISIT_EXPANDED, parent, node->depth,
                                              TRACE_NONE, bound, .held = store->count,
                                              .skipped = tried - (store->count - count_before)});
}

/* Visits a node, and appends those of its children that are new, or nearer than before. Returns
 * false if the search ends here, and then sets `outcome`. */
static bool expand(struct node_store *store, int number, struct solution *solution,
                   enum outcome *outcome)
{
    if (!solution_visit(solution, least(store->nodes[number].depth, STEPS_MAX), store->work)) {
        *outcome = OUTCOME_STOPPED;
        return false;
    }
    struct position position = node_store_position(store, number);
    bool is_won = position_is_won(position);
    int count_before = store->count;
    int tried = 0;
    struct move move;
    for (struct move_iterator moves = moves_of(position); !is_won && moves_next(&moves, &move);
         tried++) {
        if (!add(store, position_after(position, move), number, move)) {
            *outcome = OUTCOME_STOPPED;
            return false;
        }
    }
    if (trace_is_open(store->work)) {
        record(store, number, tried, count_before);
    }
    if (is_won) {
        *outcome = read_path(store, number, solution);
    }
    return !is_won;
}

/* The store keeps nodes in order of arrival, so it is the queue as well. */
static enum outcome visit_in_order(struct node_store *store, struct solution *solution)
{
    enum outcome outcome = OUTCOME_UNSOLVABLE;
    for (int next = 0; next < store->count; next++) {
        solution->steps_at_least = store->nodes[next].depth;
        if (!expand(store, next, solution, &outcome)) {
            break;
        }
    }
    return outcome;
}

/* All the estimates that are too long for a solution share the last list. */
enum { LIST_COUNT = STEPS_MAX + 2 };

/* Estimates are small whole numbers, so one stack for each does the work of a heap. A stack also
 * breaks ties towards the newest node, which tends to be the nearest to a win. */
struct open_lists {
    int top[LIST_COUNT];
    int nodes_seen;
};

static void open_new_nodes(struct open_lists *open, struct node_store *store)
{
    for (; open->nodes_seen < store->count; open->nodes_seen++) {
        struct node *node = &store->nodes[open->nodes_seen];
        int estimate = node->depth + steps_to_go(node_store_position(store, open->nodes_seen));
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
    for (int list = 0; list < LIST_COUNT; list++) {
        open.top[list] = NODE_NONE;
    }
    enum outcome outcome = OUTCOME_UNSOLVABLE;
    for (;;) {
        open_new_nodes(&open, store);
        int best = take_best(&open, store, &solution->steps_at_least);
        if (best == NODE_NONE || !expand(store, best, solution, &outcome)) {
            return outcome;
        }
    }
}

/* Runs a search that may hold `max_count` nodes: a power of two, from 32 to NODE_STORE_MAX. */
static enum outcome search(enum graph_order order, struct board board, enum turn turn,
                           int max_count, struct work *work, struct solution *solution)
{
    struct node_store store = {
        .size = board.size, .max_count = max_count, .order = order, .work = work};
    solution_begin(solution);
    struct position starts[2];
    bool has_two = board_starts(board, turn, starts) == 2;
    enum outcome outcome = OUTCOME_STOPPED;
    if (add(&store, starts[0], NODE_NONE, (struct move){0}) &&
        (!has_two || add(&store, starts[1], NODE_NONE, (struct move){0}))) {
        outcome = order == BEST_FIRST ? visit_best_first(&store, solution)
                                      : visit_in_order(&store, solution);
    }
    solution->peak_positions = store.count;
    free(store.nodes);
    free(store.slots);
    return outcome;
}

enum outcome graph_search_solve(enum graph_order order, struct board board, enum turn turn,
                                struct work *work, struct solution *solution)
{
    return search(order, board, turn, NODE_STORE_MAX, work, solution);
}

/* The room that the check has at first, and at most: 2.5 MiB. */
enum { FIRST_LOOP_POSITIONS = 32, LOOP_DOUBLINGS_MAX = 11 };

/* Few boards need more than twice their size in steps. From there on, every other round is followed
 * by a breadth-first search with a little room, doubled each time. If it runs out of new positions,
 * there is no win. The largest loop known has 9; one too large for the room ends as a stop. */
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
    struct trace *trace = work->trace; /* it shows the rounds alone */
    work->trace = NULL;
    struct solution check;
    enum outcome outcome = search(BREADTH_FIRST, board, turn, room, work, &check);
    work->trace = trace;
    solution_note_held(solution, check.peak_positions);
    for (int depth = 0; depth < check.depth_count; depth++) {
        solution_count_nodes(solution, depth, check.by_depth[depth]);
    }
    if (outcome == OUTCOME_STOPPED && work->stop != STOP_MEMORY_LIMIT) {
        return ROUND_STOPPED;
    }
    work->stop = earlier_stop;
    return outcome == OUTCOME_UNSOLVABLE ? ROUND_DEAD_END : ROUND_CUTOFF;
}
