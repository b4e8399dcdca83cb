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
    enum algorithm algorithm;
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
    int bound = store->algorithm == ALGORITHM_ASTAR ? steps_to_go(position) : TRACE_NONE;
    node->visit =
        trace_add(store->work, (struct visit){position, VISIT_EXPANDED, parent, node->depth,
                                              TRACE_NONE, bound, .held = store->count,
                                              .skipped = tried - (store->count - count_before)});
}

/* All the estimates that are too long for a solution share the last list. */
enum { LIST_COUNT = STEPS_MAX + 2 };

/* The nodes that wait for a visit. The store keeps nodes in order of arrival, so it is the queue of
 * breadth-first search. The estimates of A* are small whole numbers, so one stack for each does the
 * work of a heap. A stack also breaks ties towards the newest node, which tends to be the nearest
 * to a win. */
struct frontier {
    int next; /* the first node that has not been taken, or put on a stack */
    int top[LIST_COUNT];
};

/* These two return the node to visit next, or NODE_NONE. */
static int take_oldest(struct frontier *frontier, const struct node_store *store,
                       int *steps_at_least)
{
    if (frontier->next == store->count) {
        return NODE_NONE;
    }
    *steps_at_least = store->nodes[frontier->next].depth;
    return frontier->next++;
}

static int take_best(struct frontier *frontier, struct node_store *store, int *steps_at_least)
{
    for (; frontier->next < store->count; frontier->next++) {
        struct node *node = &store->nodes[frontier->next];
        int estimate = node->depth + steps_to_go(node_store_position(store, frontier->next));
        int list = least(estimate, LIST_COUNT - 1);
        node->next_open = frontier->top[list];
        frontier->top[list] = frontier->next;
    }
    for (int estimate = 0; estimate < LIST_COUNT; estimate++) {
        int number = frontier->top[estimate];
        if (number != NODE_NONE) {
            frontier->top[estimate] = store->nodes[number].next_open;
            /* Some waiting node lies on a shortest solution, so this is also a proved bound. */
            *steps_at_least = estimate > *steps_at_least ? estimate : *steps_at_least;
            return number;
        }
    }
    return NODE_NONE;
}

/* Each visit appends those of the node's children that are new, or nearer than before. */
static enum outcome visit_nodes(struct node_store *store, struct solution *solution)
{
    bool is_astar = store->algorithm == ALGORITHM_ASTAR;
    struct frontier frontier;
    frontier.next = 0;
    for (int list = 0; is_astar && list < LIST_COUNT; list++) {
        frontier.top[list] = NODE_NONE;
    }
    for (;;) {
        int number = is_astar ? take_best(&frontier, store, &solution->steps_at_least)
                              : take_oldest(&frontier, store, &solution->steps_at_least);
        if (number == NODE_NONE) {
            return OUTCOME_UNSOLVABLE;
        }
        if (!solution_visit(solution, least(store->nodes[number].depth, STEPS_MAX), store->work)) {
            return OUTCOME_STOPPED;
        }
        struct position position = node_store_position(store, number);
        bool is_won = position_is_won(position);
        int count_before = store->count;
        int tried = 0;
        struct move_iterator moves = moves_of(position);
        for (struct move move; !is_won && moves_next(&moves, &move); tried++) {
            if (!add(store, position_after(position, move), number, move)) {
                return OUTCOME_STOPPED;
            }
        }
        if (trace_is_open(store->work)) {
            record(store, number, tried, count_before);
        }
        if (is_won) {
            return read_path(store, number, solution);
        }
    }
}

/* Runs a search that may hold `max_count` nodes: a power of two, from 32 to NODE_STORE_MAX. */
static enum outcome search(enum algorithm algorithm, struct board board, enum turn turn,
                           int max_count, struct work *work, struct solution *solution)
{
    struct node_store store = {
        .size = board.size, .max_count = max_count, .algorithm = algorithm, .work = work};
    solution_begin(solution);
    struct position starts[2];
    bool has_two = board_starts(board, turn, starts) == 2;
    enum outcome outcome = OUTCOME_STOPPED;
    if (add(&store, starts[0], NODE_NONE, (struct move){0}) &&
        (!has_two || add(&store, starts[1], NODE_NONE, (struct move){0}))) {
        outcome = visit_nodes(&store, solution);
    }
    solution->peak_positions = store.count;
    free(store.nodes);
    free(store.slots);
    return outcome;
}

enum outcome graph_search_solve(enum algorithm algorithm, struct board board, enum turn turn,
                                struct work *work, struct solution *solution)
{
    return search(algorithm, board, turn, NODE_STORE_MAX, work, solution);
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
    enum outcome outcome = search(ALGORITHM_BFS, board, turn, room, work, &check);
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
