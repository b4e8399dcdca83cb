/* The positions that a BFS or an A* search has reached, each with the way back to its start. */
#ifndef FOURLINE_SEARCH_NODES_H
#define FOURLINE_SEARCH_NODES_H

#include "lib/search/solution.h"

enum {
    NODE_NONE = -1,
    NODE_STORE_MAX = 1 << 20, /* to double again would pass 64 MiB */
};

/* A position and the move that led to it, taken apart so that they fit in 32 bytes. */
struct node {
    cell_set mover;
    cell_set waiter;
    int parent;
    int depth;
    int next_open; /* A* links its open lists through this */
    uint8_t color; /* to move */
    uint8_t from;
    uint8_t to;
};

/* Nodes are numbered in the order of their
 * arrival, and may move in memory when more are added. */
struct node_store {
    int size;
    int max_count;
    struct work *work;
    struct node *nodes;
    int count;
    int capacity;
    int *slots; /* the visited set: an open-addressed hash of node numbers */
};

struct position node_store_position(const struct node_store *store, int number);

/* What makes one search differ from another: the order in which it expands the store's nodes. */
typedef enum outcome visiting_order(struct node_store *store, struct solution *solution);

/* Runs a search on a new store that holds the positions from which play may start. `max_count` is
 * a power of two, from 32 to NODE_STORE_MAX. */
enum outcome node_store_search(visiting_order *visit, struct board board, enum turn turn,
                               int max_count, struct work *work, struct solution *solution);

/* Visits a node, and appends those of its children that are new, or nearer than before. Returns
 * false if the search ends here, and then sets `outcome`. */
bool node_store_expand(struct node_store *store, int number, struct solution *solution,
                       enum outcome *outcome);

#endif
