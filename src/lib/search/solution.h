/* What every search returns: a shortest solution, and an account of the work that found it. The
 * functions here keep that account, so that each search counts in the same way. */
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

enum algorithm {
    ALGORITHM_IDDFS,
    ALGORITHM_IDDFS_PLAIN,
    ALGORITHM_BFS,
    ALGORITHM_ASTAR,
    ALGORITHM_COUNT,
};

/* OUTCOME_UNSOLVABLE is a proof. After OUTCOME_STOPPED, the search's `struct work` says why. */
enum outcome { OUTCOME_SOLVED, OUTCOME_UNSOLVABLE, OUTCOME_STOPPED };

/* One pass of iterative deepening. */
struct round {
    int limit;
    uint64_t nodes;
};

/* How a round, or one branch of it, ended. After ROUND_CUTOFF the limit had ended some line of
 * play, so a deeper round may yet find a win. Of two branches, the later in this list counts. */
enum round_end { ROUND_DEAD_END, ROUND_CUTOFF, ROUND_FOUND, ROUND_STOPPED };

struct solution {
    int steps; /* or STEPS_NONE */
    struct move moves[STEPS_MAX];
    int steps_at_least; /* what a stopped search has proved */
    uint64_t nodes;     /* positions visited, each time they are visited */
    int peak_positions; /* the most that were in memory at once */
    int depth_count;
    uint64_t by_depth[STEPS_MAX + 1];
    int round_count; /* 0 but for iterative deepening */
    struct round rounds[STEPS_MAX + 1];
    const struct trace *trace; /* from solver_solve(): that of its work */
};

static inline int least(int a, int b)
{
    return a < b ? a : b;
}

/* Leaves the arrays as they are: clearing them would take longer than most searches do. */
static inline void solution_begin(struct solution *solution)
{
    solution->steps = STEPS_NONE;
    solution->steps_at_least = 0;
    solution->nodes = 0;
    solution->peak_positions = 0;
    solution->depth_count = 0;
    solution->round_count = 0;
}

static inline void solution_note_held(struct solution *solution, int positions)
{
    solution->peak_positions =
        positions > solution->peak_positions ? positions : solution->peak_positions;
}

/* The earlier rounds have shown that no solution is shorter than this one's limit. */
static inline void solution_begin_round(struct solution *solution, int limit)
{
    solution->steps_at_least = limit;
    solution->rounds[solution->round_count++] = (struct round){limit, solution->nodes};
}

static inline void solution_end_round(struct solution *solution)
{
    struct round *round = &solution->rounds[solution->round_count - 1];
    round->nodes = solution->nodes - round->nodes;
}

/* Takes the end of the last round. The longest path had a position at each depth. */
static inline enum outcome solution_finish_rounds(struct solution *solution, enum round_end end)
{
    solution_note_held(solution, solution->depth_count);
    if (end == ROUND_FOUND) {
        solution->steps = solution->steps_at_least;
        return OUTCOME_SOLVED;
    }
    return end == ROUND_STOPPED ? OUTCOME_STOPPED : OUTCOME_UNSOLVABLE;
}

/* Counts visits at a depth, which is at most STEPS_MAX. */
static inline void solution_count_nodes(struct solution *solution, int depth, uint64_t nodes)
{
    while (solution->depth_count <= depth) {
        solution->by_depth[solution->depth_count++] = 0;
    }
    solution->by_depth[depth] += nodes;
    solution->nodes += nodes;
}

/* Pays for a node and counts it. False when the search must stop instead of visiting it. */
static inline bool solution_visit(struct solution *solution, int depth, struct work *work)
{
    if (work->nodes >= work->limit) {
        return work_stop(work, STOP_NODE_LIMIT);
    }
    if (work_is_cancelled(work)) {
        return work_stop(work, STOP_CANCELLED);
    }
    work->nodes++;
    solution_count_nodes(solution, depth, 1);
    return true;
}

/* Like solution_visit(), for several nodes at once. It counts as many as the limit allows. */
static inline bool solution_visit_many(struct solution *solution, int depth, struct work *work,
                                       uint64_t nodes)
{
    if (work_is_cancelled(work)) {
        return work_stop(work, STOP_CANCELLED);
    }
    uint64_t room = work->nodes < work->limit ? work->limit - work->nodes : 0;
    uint64_t paid = nodes < room ? nodes : room;
    if (paid > 0) {
        work->nodes += paid;
        solution_count_nodes(solution, depth, paid);
    }
    return paid == nodes || work_stop(work, STOP_NODE_LIMIT);
}

#endif
