#include "lib/search/iddfs.h"

#include <stdlib.h>

#include "lib/search/graph_search.h"
#include "lib/search/trace.h"

void iddfs_begin(struct iddfs *search, const struct table *table, int size, struct work *work)
{
    search->work = work;
    search->table = table;
    search->has_targets = size != CLASSIC_SIZE;
    search->transpositions = (struct transposition_table){0};
    search->game.nodes = 0;
    search->game.has_table = false;
}

void iddfs_end(struct iddfs *search)
{
    free(search->transpositions.slots);
}

/* Gives up on a branch that needs at least so many steps in all, and returns its solutions. */
static uint64_t prune(struct iddfs *search, int at_least)
{
    search->next_limit = least(search->next_limit, at_least);
    return 0;
}

/* The same for a branch that is known only to need more steps than the limit. */
static uint64_t prune_by_one(struct iddfs *search)
{
    search->next_limit = search->limit + 1;
    return 0;
}

/* Adds a visit to the trace. The target bound says only whether the steps left may be enough, so
 * as a number it is `left`, or one more. */
static inline void record(const struct iddfs *search, const struct position *position, int left,
                          int bound, enum visit_result result)
{
    if (trace_is_open(search->work)) {
        trace_add_on_path(search->work, *position, search->limit - left, search->limit, bound,
                          result, search->transpositions.count);
    }
}

/* The two searches below count the solutions that go through a position and end at the round's
 * limit, until they have enough. Earlier rounds have shown that none ends sooner, so only the last
 * position can be won. The path is written on the way back from the last solution. */

static uint64_t descend_by_distance(struct iddfs *search, const struct position *position,
                                    int depth);

/* At size 4 the bound is a number. Most positions are settled by it, without a look at their moves,
 * so inlining this saves a tenth of the time. */
__attribute__((always_inline)) static inline uint64_t
visit_by_distance(struct iddfs *search, const struct position *position, int depth)
{
    if (!solution_visit(search->solution, depth, search->work)) {
        search->stopped = true;
        return 0;
    }
    int left = search->limit - depth;
    int at_least = 0;
    if (search->table != NULL) {
        at_least = table_distance(search->table, position);
    } else if (left > 0 || !position_is_won(*position)) {
        at_least = bound_by_lines(position);
    }
    record(search, position, left, at_least, at_least > left ? VISIT_BOUND : VISIT_EXPANDED);
    if (at_least > left) {
        return prune(search, depth + at_least);
    }
    return left == 0 ? 1 : descend_by_distance(search, position, depth);
}

static uint64_t descend_by_distance(struct iddfs *search, const struct position *position,
                                    int depth)
{
    uint64_t solutions = 0;
    struct move move;
    /* With its size as a constant, the masks that find its moves are constants too. */
    struct position here = {position->mover, position->waiter, position->color, CLASSIC_SIZE};
    for (struct move_iterator moves = moves_of(here); moves_next(&moves, &move);) {
        struct position next = position_after(here, move);
        solutions += visit_by_distance(search, &next, depth + 1);
        if (solutions >= search->enough || search->stopped) {
            search->solution->moves[depth] = move;
            break;
        }
    }
    return solutions;
}

static uint64_t descend_by_targets(struct iddfs *search, const struct position *position, int left,
                                   const struct targets *targets);

/* Above size 4 the bound is a list of targets, which each step narrows. That costs far more than a
 * look at the transposition table, which therefore comes first. */
__attribute__((always_inline)) static inline uint64_t
visit_by_targets(struct iddfs *search, const struct step *step, const struct targets *before)
{
    const struct transposition *known =
        transposition_find(&search->transpositions, &step->position);
    if (known != NULL && known->steps >= step->left) {
        record(search, &step->position, step->left, known->steps + 1, VISIT_SEEN);
        bool solved = known->steps == step->left && known->solutions > 0;
        return solved ? known->solutions : prune_by_one(search);
    }
    struct targets targets;
    if (!targets_narrow(before, step, &search->game, &targets)) {
        record(search, &step->position, step->left, step->left + 1, VISIT_BOUND);
        return prune_by_one(search);
    }
    record(search, &step->position, step->left, step->left, VISIT_EXPANDED);
    return step->left == 0 ? 1 : descend_by_targets(search, &step->position, step->left, &targets);
}

static uint64_t descend_by_targets(struct iddfs *search, const struct position *position, int left,
                                   const struct targets *targets)
{
    uint64_t solutions = 0;
    uint64_t nodes = 0;
    struct move_iterator moves = moves_of(*position);
    struct step step = {.left = left - 1};
    while (solutions < search->enough && !search->stopped && moves_next(&moves, &step.move)) {
        step.position = position_after(*position, step.move);
        step.still_blank = moves.blanks[0] + moves.blanks[1] - step.move.to;
        solutions += visit_by_targets(search, &step, targets);
        nodes++;
    }
    /* It is quicker to count all these visits at once, with those of the game with one blank. */
    int depth = search->limit - left;
    nodes += search->game.nodes;
    search->game.nodes = 0;
    if (search->stopped || !solution_visit_many(search->solution, depth + 1, search->work, nodes)) {
        search->stopped = true;
    } else if (solutions >= search->enough) {
        search->solution->moves[depth] = step.move;
    } else if (!transposition_store(&search->transpositions, position, left, solutions)) {
        search->work->stop = STOP_NO_MEMORY;
        search->stopped = true;
    }
    return solutions;
}

static uint64_t visit_start(struct iddfs *search, const struct position *position)
{
    if (!search->has_targets) {
        return visit_by_distance(search, position, 0);
    }
    if (!solution_visit(search->solution, 0, search->work)) {
        search->stopped = true;
        return 0;
    }
    int limit = search->limit; /* it is 0 only for a won board */
    struct targets targets;
    if (limit > 0 && !survey_targets(&search->survey, position->color, limit, &targets)) {
        record(search, position, limit, limit + 1, VISIT_BOUND);
        return prune_by_one(search);
    }
    record(search, position, limit, limit, VISIT_EXPANDED);
    return limit == 0 ? 1 : descend_by_targets(search, position, limit, &targets);
}

static enum round_end run_round(struct iddfs *search, struct board board, enum turn turn)
{
    struct position starts[2];
    int start_count = board_starts(board, turn, starts);
    /* A won board has one solution, whoever might have started. */
    uint64_t enough = search->limit == 0 ? 1 : search->enough;

    search->next_limit = STEPS_UNREACHABLE;
    for (int i = 0; i < start_count && search->solutions < enough && !search->stopped; i++) {
        search->solutions += visit_start(search, &starts[i]);
    }
    if (search->stopped) {
        return ROUND_STOPPED;
    }
    if (search->solutions > 0) {
        return ROUND_FOUND;
    }
    if (search->next_limit >= STEPS_UNREACHABLE) {
        return ROUND_DEAD_END;
    }
    return bfs_check_for_closed_loop(board, turn, search->limit, search->work, search->solution);
}

static enum outcome deepen(struct iddfs *search, struct board board, enum turn turn,
                           struct iddfs_query query, struct solution *solution)
{
    solution_begin(solution);
    search->solution = solution;
    search->enough = query.enough;
    search->solutions = 0;
    search->stopped = false;
    search->limit = query.min_steps > 0 ? query.min_steps : 0;
    if (search->has_targets) {
        survey_board(&search->survey, board);
        search->limit = search->limit > 0 ? search->limit : survey_bound(&search->survey, turn);
    }

    enum round_end end = ROUND_CUTOFF;
    while (end == ROUND_CUTOFF && search->limit <= query.max_steps) {
        solution_begin_round(solution, search->limit);
        end = run_round(search, board, turn);
        solution_end_round(solution);
        search->limit = search->next_limit;
    }
    return solution_finish_rounds(solution, end);
}

enum outcome iddfs_solve(const struct table *table, struct board board, enum turn turn,
                         struct work *work, struct solution *solution)
{
    struct iddfs search;
    iddfs_begin(&search, table, board.size, work);
    struct iddfs_query first = {.max_steps = STEPS_UNREACHABLE, .enough = 1};
    enum outcome outcome = deepen(&search, board, turn, first, solution);
    solution_note_held(solution, solution->depth_count + search.transpositions.count);
    iddfs_end(&search);
    return outcome;
}

enum outcome iddfs_ask(struct iddfs *search, struct board board, enum turn turn,
                       struct iddfs_query query, struct iddfs_answer *answer)
{
    struct solution solution;
    enum outcome outcome = deepen(search, board, turn, query, &solution);
    *answer = (struct iddfs_answer){solution.steps, solution.steps_at_least, search->solutions};
    return outcome;
}
