#include "solver/nodes.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 32, SLOTS_PER_NODE = 2 };

static bool same_position(struct position a, struct position b)
{
    return a.mover == b.mover && a.waiter == b.waiter && a.color == b.color;
}

static int *find_slot(const struct node_store *store, struct position position)
{
    uint32_t mask = (uint32_t)store->capacity * SLOTS_PER_NODE - 1;
    uint64_t key = (uint64_t)position.mover << CLASSIC_CELLS | position.waiter;
    uint32_t slot = (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) & mask;
    while (store->slots[slot] != NODE_NONE &&
           !same_position(store->nodes[store->slots[slot]].position, position)) {
        slot = (slot + 1) & mask;
    }
    return &store->slots[slot];
}

static bool grow(struct node_store *store)
{
    int capacity = store->capacity == 0 ? FIRST_CAPACITY : 2 * store->capacity;
    struct node *nodes = realloc(store->nodes, (size_t)capacity * sizeof *nodes);
    if (nodes == NULL) {
        return false;
    }
    store->nodes = nodes;
    int *slots = realloc(store->slots, (size_t)capacity * SLOTS_PER_NODE * sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    store->slots = slots;
    store->capacity = capacity;

    for (int slot = 0; slot < capacity * SLOTS_PER_NODE; slot++) {
        slots[slot] = NODE_NONE;
    }
    for (int number = 0; number < store->count; number++) {
        *find_slot(store, nodes[number].position) = number;
    }
    return true;
}

static bool add(struct node_store *store, struct node node)
{
    if (store->count == store->capacity && !grow(store)) {
        return false;
    }
    int *slot = find_slot(store, node.position);
    if (*slot != NODE_NONE && store->nodes[*slot].depth <= node.depth) {
        return true;
    }
    *slot = store->count;
    store->nodes[store->count++] = node;
    return true;
}

bool node_store_add_starts(struct node_store *store, struct board board, enum turn turn)
{
    struct position starts[2];
    int count = board_starts(board, turn, starts);
    for (int i = 0; i < count; i++) {
        if (!add(store, (struct node){.position = starts[i], .parent = NODE_NONE})) {
            return false;
        }
    }
    return true;
}

bool node_store_add_children(struct node_store *store, int parent)
{
    struct node from = store->nodes[parent];
    struct move moves[MOVES_MAX];
    int count = from.depth < STEPS_MAX ? position_moves(from.position, moves) : 0;
    for (int i = 0; i < count; i++) {
        struct node child = {
            .position = position_after(from.position, moves[i]),
            .move = moves[i],
            .parent = parent,
            .depth = from.depth + 1,
        };
        if (!add(store, child)) {
            return false;
        }
    }
    return true;
}

bool node_store_visit(const struct node_store *store, int number, struct solution *solution)
{
    const struct node *node = &store->nodes[number];
    solution->nodes++;
    if (!position_is_won(node->position)) {
        return false;
    }
    solution->steps = node->depth;
    for (; node->parent != NODE_NONE; node = &store->nodes[node->parent]) {
        solution->moves[node->depth - 1] = node->move;
    }
    return true;
}

void node_store_free(struct node_store *store)
{
    free(store->nodes);
    free(store->slots);
}
