/* What every search returns. */
#ifndef FOURLINE_SEARCH_SOLUTION_H
#define FOURLINE_SEARCH_SOLUTION_H

#include "lib/rules/move.h"
#include "lib/search/work.h"

enum {
    STEPS_NONE = -1,
    /* The longest path that a solution can hold: over twice the longest known. A search that
     * would need more stops as if at its memory limit. */
    STEPS_MAX = 64,
    STEPS_UNREACHABLE = 1000, /* as a distance or a bound: there is no win */
};

/* OUTCOME_UNSOLVABLE is a proof. After OUTCOME_STOPPED, the search's `struct work` says why. */
enum outcome { OUTCOME_SOLVED, OUTCOME_UNSOLVABLE, OUTCOME_STOPPED };

/* One pass of iterative deepening. */
struct round {
    int limit;
    uint64_t nodes;
};

struct solution {
    int steps; /* or STEPS_NONE */
    struct move moves[STEPS_MAX];
    int steps_at_least; /* what a stopped search has proved */
    uint64_t nodes;     /* positions visited, each time they are visited */
    int depth_count;
    uint64_t by_depth[STEPS_MAX + 1];
    int round_count; /* 0 but for iterative deepening */
    struct round rounds[STEPS_MAX + 1];
};

/* Leaves the arrays as they are: clearing them would take longer than most searches do. */
static inline void solution_begin(struct solution *solution)
{
    solution->steps = STEPS_NONE;
    solution->steps_at_least = 0;
    solution->nodes = 0;
    solution->depth_count = 0;
    solution->round_count = 0;
}

/* Counts visits at a depth. Any beyond STEPS_MAX are counted with those at STEPS_MAX. */
static inline void solution_count_nodes(struct solution *solution, int depth, uint64_t nodes)
{
    depth = depth < STEPS_MAX ? depth : STEPS_MAX;
    while (solution->depth_count <= depth) {
        solution->by_depth[solution->depth_count++] = 0;
    }
    solution->by_depth[depth] += nodes;
    solution->nodes += nodes;
}

#endif
