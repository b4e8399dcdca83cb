/* What every search returns. */
#ifndef FOURLINE_SOLVER_SOLUTION_H
#define FOURLINE_SOLVER_SOLUTION_H

#include "puzzle/move.h"
#include "solver/work.h"

enum {
    STEPS_NONE = -1,
    STEPS_MAX = 8,          /* no position needs more; the tests visit them all */
    STEPS_UNREACHABLE = 15, /* as a distance or a bound: beyond any search */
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

#endif
