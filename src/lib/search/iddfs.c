#include "lib/search/iddfs.h"

#include "lib/search/bfs.h"

void iddfs_begin(struct iddfs *search, enum bound bound, const struct table *table, int size,
                 struct work *work)
{
    search->bound = bound;
    search->table = table;
    search->memo = (struct memo){0};
    search->work = work;
    if (bound == BOUND_TARGETS) {
        geometry_init(&search->geometry, size);
    }
}

void iddfs_end(struct iddfs *search)
{
    memo_free(&search->memo);
}

/* Gives up on a branch that needs at least so many steps in all, and returns its solutions. */
static uint64_t prune(struct iddfs *search, int at_least)
{
    if (at_least < search->next_limit) {
        search->next_limit = at_least;
    }
    return 0;
}

/* A lower bound on a position's steps, which is 0 only if it is won. Earlier rounds have shown that
 * no solution ends before the limit, so that can only be so when no steps are left.
 *
 * BOUND_TARGETS only tells whether the steps left might be enough, and fills `targets` with those
 * of `inherited` that they allow. */
static inline int estimate(const struct iddfs *search, const struct position *position, int left,
                           const struct targets *inherited, struct targets *targets)
{
    if (search->bound == BOUND_TABLE) {
        return table_distance(search->table, position);
    }
    if (left == 0 && position_is_won(*position)) {
        return 0;
    }
    if (search->bound == BOUND_TARGETS) {
        targets_narrow(&search->geometry, inherited, position, left, targets);
        return targets->count > 0 ? left : left + 1;
    }
    return bound_by_lines(position);
}

static uint64_t descend(struct iddfs *search, const struct position *position, int depth,
                        const struct targets *targets);

/* Counts the solutions that go through a position and end at the round's limit, until it has
 * enough. Most positions are settled here, without a look at their moves, so this is made part
 * of its callers: that saves a tenth of the time. */
__attribute__((always_inline)) static inline uint64_t visit(struct iddfs *search,
                                                            const struct position *position,
                                                            int depth,
                                                            const struct targets *inherited)
{
    if (!solution_visit(search->solution, depth, search->work)) {
        search->stopped = true;
        return 0;
    }
    int left = search->limit - depth;
    const struct memo_entry *known =
        search->bound == BOUND_TARGETS ? memo_find(&search->memo, position) : NULL;
    if (known != NULL && known->steps >= left) {
        bool solved = known->steps == left && known->solutions > 0;
        return solved ? known->solutions : prune(search, search->limit + 1);
    }
    struct targets targets;
    int at_least = estimate(search, position, left, inherited, &targets);
    if (at_least > left) {
        return prune(search, depth + at_least);
    }
    return left == 0 ? 1 : descend(search, position, depth, &targets);
}

/* Visits what each move leads to. The path is written on the way back from the last solution. */
static uint64_t descend(struct iddfs *search, const struct position *position, int depth,
                        const struct targets *targets)
{
    struct move moves[MOVES_MAX];
    int count = position_moves(*position, moves);
    uint64_t solutions = 0;
    for (int i = 0; i < count; i++) {
        struct position next = position_after(*position, moves[i]);
        solutions += visit(search, &next, depth + 1, targets);
        if (solutions >= search->enough || search->stopped) {
            search->solution->moves[depth] = moves[i];
            return solutions;
        }
    }
    if (search->bound == BOUND_TARGETS &&
        !memo_store(&search->memo, position, search->limit - depth, solutions)) {
        search->work->stop = STOP_NO_MEMORY;
        search->stopped = true;
    }
    return solutions;
}

static enum round_end run_round(struct iddfs *search, struct board board, enum turn turn,
                                uint64_t *solutions)
{
    struct position starts[2];
    int start_count = board_starts(board, turn, starts);
    /* A won board has one solution, whoever might have started. */
    uint64_t enough = search->limit == 0 ? 1 : search->enough;

    *solutions = 0;
    search->next_limit = STEPS_UNREACHABLE;
    for (int i = 0; i < start_count && *solutions < enough && !search->stopped; i++) {
        *solutions += visit(search, &starts[i], 0, NULL);
    }
    if (search->stopped) {
        return ROUND_STOPPED;
    }
    if (*solutions > 0) {
        return ROUND_FOUND;
    }
    if (search->next_limit >= STEPS_UNREACHABLE) {
        return ROUND_DEAD_END;
    }
    return bfs_check_for_closed_loop(board, turn, search->limit, search->work, search->solution);
}

/* The other bounds give a number, so their first round finds the next limit at once. */
static int first_limit(const struct iddfs *search, struct board board, enum turn turn)
{
    if (search->bound != BOUND_TARGETS) {
        return 0;
    }
    struct position starts[2];
    int start_count = board_starts(board, turn, starts);
    int limit = STEPS_UNREACHABLE;
    for (int i = 0; i < start_count; i++) {
        int steps = targets_bound(&search->geometry, &starts[i]);
        limit = steps < limit ? steps : limit;
    }
    return limit;
}

static enum outcome deepen(struct iddfs *search, struct board board, enum turn turn,
                           struct iddfs_query query, struct solution *solution, uint64_t *solutions)
{
    solution_begin(solution);
    search->solution = solution;
    search->enough = query.enough;
    search->stopped = false;
    search->limit = query.min_steps > 0 ? query.min_steps : first_limit(search, board, turn);

    enum round_end end = ROUND_CUTOFF;
    while (end == ROUND_CUTOFF && search->limit <= query.max_steps) {
        solution_begin_round(solution, search->limit);
        end = run_round(search, board, turn, solutions);
        solution_end_round(solution);
        search->limit = search->next_limit;
    }
    return solution_finish_rounds(solution, end);
}

enum outcome iddfs_solve(struct iddfs *search, struct board board, enum turn turn,
                         struct solution *solution)
{
    struct iddfs_query first = {.max_steps = STEPS_UNREACHABLE, .enough = 1};
    uint64_t solutions = 0;
    return deepen(search, board, turn, first, solution, &solutions);
}

enum outcome iddfs_ask(struct iddfs *search, struct board board, enum turn turn,
                       struct iddfs_query query, struct iddfs_answer *answer)
{
    struct solution solution;
    answer->solutions = 0;
    enum outcome outcome = deepen(search, board, turn, query, &solution, &answer->solutions);
    answer->steps = solution.steps;
    answer->steps_at_least = solution.steps_at_least;
    return outcome;
}
