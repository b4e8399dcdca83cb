/* Iterative deepening depth-first search: try every line of play of 0 steps, then of 1, then of 2.
 * The first win that it meets is therefore a shortest one. iddfs.c adds pruning to this. */
#include "lib/search/graph_search.h"
#include "lib/search/solver.h"
#include "lib/search/trace.h"

static enum round_end depth_limited_search(struct position position, int depth, int limit,
                                           struct work *work, struct solution *solution)
{
    if (!solution_visit(solution, depth, work)) {
        return ROUND_STOPPED;
    }
    if (trace_is_open(work)) {
        trace_add_on_path(work, position, depth, limit, TRACE_NONE,
                          depth == limit ? VISIT_LIMIT : VISIT_EXPANDED, 0);
    }
    if (depth == limit) {
        return position_is_won(position) ? ROUND_FOUND : ROUND_CUTOFF;
    }
    struct move_iterator moves = moves_of(position);
    enum round_end end = ROUND_DEAD_END;
    for (struct move move; end < ROUND_FOUND && moves_next(&moves, &move);) {
        solution->moves[depth] = move;
        struct position next = position_after(position, move);
        enum round_end branch = depth_limited_search(next, depth + 1, limit, work, solution);
        end = branch > end ? branch : end;
    }
    return end;
}

enum outcome iddfs_plain_solve(struct board board, enum turn turn, struct work *work,
                               struct solution *solution)
{
    struct position starts[2]; /* with Black to move, with White, or both */
    int count = board_starts(board, turn, starts);
    solution_begin(solution);
    enum round_end end = ROUND_CUTOFF;
    for (int limit = 0; end == ROUND_CUTOFF; limit++) {
        solution_begin_round(solution, limit);
        end = ROUND_DEAD_END;
        for (int i = 0; i < count && end < ROUND_FOUND; i++) {
            enum round_end branch = depth_limited_search(starts[i], 0, limit, work, solution);
            end = branch > end ? branch : end;
        }
        if (end == ROUND_CUTOFF) {
            end = bfs_check_for_closed_loop(board, turn, limit, work, solution);
        }
        solution_end_round(solution);
    }
    return solution_finish_rounds(solution, end);
}
