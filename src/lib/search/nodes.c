#include "lib/search/nodes.h"

#include <stdlib.h>

#include "lib/search/hash.h"

enum { FIRST_CAPACITY = 32, SLOTS_PER_NODE = 2 };

/* While realloc() copies, the store holds the old half as well. */
_Static_assert((sizeof(struct node) + SLOTS_PER_NODE * sizeof(int)) * NODE_STORE_MAX * 3 / 2 <=
                   64 << 20,
               "a search may take 64 MiB");

static bool same_position(const struct node *a, const struct node *b)
{
    return a->mover == b->mover && a->waiter == b->waiter && a->color == b->color;
}

static int *find_slot(const struct node_store *store, const struct node *node)
{
    uint32_t mask = (uint32_t)store->capacity * SLOTS_PER_NODE - 1;
    uint32_t slot = (uint32_t)(hash_pair(node->mover, node->waiter) >> 32) & mask;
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

struct position node_store_position(const struct node_store *store, int number)
{
    const struct node *node = &store->nodes[number];
    return (struct position){node->mover, node->waiter, (enum color)node->color, store->size};
}

static bool add_starts(struct node_store *store, struct board board, enum turn turn)
{
    struct position starts[2];
    int count = board_starts(board, turn, starts);
    for (int i = 0; i < count; i++) {
        if (!add(store, starts[i], NODE_NONE, (struct move){0})) {
            return false;
        }
    }
    return true;
}

static enum outcome trace_path(const struct node_store *store, int number,
                               struct solution *solution)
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

bool node_store_expand(struct node_store *store, int number, struct solution *solution,
                       enum outcome *outcome)
{
    if (!work_spend(store->work)) {
        *outcome = OUTCOME_STOPPED;
        return false;
    }
    solution_count_nodes(solution, store->nodes[number].depth, 1);
    struct position position = node_store_position(store, number);
    if (position_is_won(position)) {
        *outcome = trace_path(store, number, solution);
        return false;
    }
    struct move moves[MOVES_MAX];
    int count = position_moves(position, moves);
    for (int i = 0; i < count; i++) {
        if (!add(store, position_after(position, moves[i]), number, moves[i])) {
            *outcome = OUTCOME_STOPPED;
            return false;
        }
    }
    return true;
}

enum outcome node_store_search(visiting_order *visit, struct board board, enum turn turn,
                               int max_count, struct work *work, struct solution *solution)
{
    struct node_store store = {.size = board.size, .max_count = max_count, .work = work};
    solution_begin(solution);
    enum outcome outcome =
        add_starts(&store, board, turn) ? visit(&store, solution) : OUTCOME_STOPPED;
    free(store.nodes);
    free(store.slots);
    return outcome;
}
