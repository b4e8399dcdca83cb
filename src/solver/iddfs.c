#include "solver/iddfs.h"

#include "solver/bfs.h"

/* The room that the check for a closed loop has at first, and at most: 2.5 MiB. */
enum { FIRST_LOOP_POSITIONS = 32, LAST_LOOP_POSITIONS = 1 << 16 };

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

/* A lower bound on the steps from a position that is not won. BOUND_TARGETS only tells whether
 * the steps left might be enough, and fills `targets` with those of `inherited` that they allow. */
static int estimate(const struct iddfs *search, struct position position, int depth,
                    const struct targets *inherited, struct targets *targets)
{
    int left = search->limit - depth;
    switch (search->bound) {
    case BOUND_NONE:
        return 1;
    case BOUND_LINES:
        return bound_by_lines(position);
    case BOUND_TABLE:
        return table_distance(search->table, position);
    default:
        if (depth == 0) {
            targets_list(&search->geometry, position, left, targets);
        } else {
            targets_narrow(&search->geometry, inherited, search->solution->moves[depth - 1],
                           position, left, targets);
        }
        return targets->count > 0 ? left : left + 1;
    }
}

/* Counts the solutions that end at the round's limit, until it has enough. Earlier rounds have
 * shown that none ends sooner, so only there can a position be won. */
static uint64_t descend(struct iddfs *search, struct position position, int depth,
                        const struct targets *inherited)
{
    if (!work_spend(search->work)) {
        search->stopped = true;
        return 0;
    }
    solution_count_nodes(search->solution, depth, 1);
    int left = search->limit - depth;
    if (left == 0 && position_is_won(position)) {
        return 1;
    }
    bool remembers = search->bound == BOUND_TARGETS;
    const struct memo_entry *known = remembers ? memo_find(&search->memo, position) : NULL;
    if (known != NULL && known->steps >= left) {
        bool solved = known->steps == left && known->solutions > 0;
        return solved ? known->solutions : prune(search, search->limit + 1);
    }
    struct targets targets;
    int at_least = depth + estimate(search, position, depth, inherited, &targets);
    if (at_least > search->limit) {
        return prune(search, at_least);
    }

    struct move moves[MOVES_MAX];
    int count = position_moves(position, moves);
    uint64_t solutions = 0;
    for (int i = 0; i < count; i++) {
        search->solution->moves[depth] = moves[i];
        solutions += descend(search, position_after(position, moves[i]), depth + 1, &targets);
        if (solutions >= search->enough || search->stopped) {
            return solutions;
        }
    }
    if (remembers && !memo_store(&search->memo, position, left, solutions)) {
        search->work->stop = STOP_NO_MEMORY;
        search->stopped = true;
    }
    return solutions;
}

/* Play that goes round in a closed loop always reaches the limit, so rounds alone never end on it.
 * Once they are longer than nearly every board needs, each is followed by a breadth-first search
 * with a little room, doubled every other round. If that runs out of positions, there is no win. */
static bool is_closed_loop(struct iddfs *search, struct board board, enum turn turn)
{
    if (search->limit <= 2 * board.size) {
        return false;
    }
    int room = FIRST_LOOP_POSITIONS;
    for (int limit = 2 * board.size + 2; limit < search->limit; limit += 2) {
        room = room < LAST_LOOP_POSITIONS ? 2 * room : room;
    }
    struct work *work = search->work;
    enum stop earlier_stop = work->stop;
    struct solution check;
    enum outcome outcome = bfs_solve(board, turn, room, work, &check);
    for (int depth = 0; depth < check.depth_count; depth++) {
        solution_count_nodes(search->solution, depth, check.by_depth[depth]);
    }
    search->stopped = outcome == OUTCOME_STOPPED && work->stop != STOP_MEMORY_LIMIT;
    if (!search->stopped) {
        work->stop = earlier_stop;
    }
    return outcome == OUTCOME_UNSOLVABLE;
}

/* Leaves `next_limit` at STEPS_UNREACHABLE or more if it proves that there is no win at all. */
static uint64_t run_round(struct iddfs *search, struct board board, enum turn turn)
{
    struct solution *solution = search->solution;
    uint64_t nodes_before = solution->nodes;
    struct position starts[2];
    int start_count = board_starts(board, turn, starts);
    if (search->limit == 0 && board_is_won(board)) {
        start_count = 1; /* the empty solution is one, whoever might have started */
    }

    uint64_t solutions = 0;
    search->next_limit = STEPS_UNREACHABLE;
    for (int i = 0; i < start_count && solutions < search->enough && !search->stopped; i++) {
        solutions += descend(search, starts[i], 0, NULL);
    }
    if (search->stopped) {
        search->next_limit = search->limit;
    } else if (solutions == 0 && is_closed_loop(search, board, turn)) {
        search->next_limit = STEPS_UNREACHABLE;
    }
    solution->rounds[solution->round_count++] =
        (struct round){search->limit, solution->nodes - nodes_before};
    return solutions;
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
        int steps = targets_bound(&search->geometry, starts[i]);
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

    for (;; search->limit = search->next_limit) {
        solution->steps_at_least = search->limit;
        if (search->limit >= STEPS_UNREACHABLE || search->limit > query.max_steps) {
            return OUTCOME_UNSOLVABLE;
        }
        if (search->stopped) {
            return OUTCOME_STOPPED;
        }
        if (search->limit > STEPS_MAX) {
            search->work->stop = STOP_MEMORY_LIMIT;
            return OUTCOME_STOPPED;
        }
        *solutions = run_round(search, board, turn);
        if (*solutions > 0 && !search->stopped) {
            solution->steps = search->limit;
            return OUTCOME_SOLVED;
        }
    }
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
