#include "lib/problem/search_problem.h"

static bool set_interruption(struct problem *problem, enum stop stop)
{
    bool cancelled = stop == STOP_CANCELLED;
    return problem_set(problem, cancelled ? REASON_SEARCH_CANCELLED : REASON_OUT_OF_MEMORY,
                       NO_FACTS);
}

bool problem_set_stopped_search(struct problem *problem, const struct work *work,
                                struct board board, int steps_at_least)
{
    if (work->stop != STOP_NODE_LIMIT && work->stop != STOP_MEMORY_LIMIT) {
        return set_interruption(problem, work->stop);
    }
    char letters[BOARD_SIZE_MAX][BOARD_SIZE_MAX + 1] = {{0}};
    const char *rows[BOARD_SIZE_MAX];
    for (int row = 0; row < board.size; row++) {
        board_row_letters(board, row, letters[row]);
        rows[row] = letters[row];
    }
    bool by_nodes = work->stop == STOP_NODE_LIMIT;
    return problem_set(problem, by_nodes ? REASON_NODE_LIMIT : REASON_MEMORY_LIMIT,
                       FACTS(fact_number("nodes", (long long)work->nodes),
                             fact_number("steps_at_least", steps_at_least),
                             fact_if(by_nodes, fact_number("max", (long long)work->limit)),
                             fact_list("rows", rows, board.size)));
}

bool problem_set_stopped_drawing(struct problem *problem, const struct work *work)
{
    if (work->stop != STOP_NODE_LIMIT) {
        return set_interruption(problem, work->stop);
    }
    /* No one board is at issue, so the bound is the one that holds for every board. */
    return problem_set(problem, REASON_DRAWING_LIMIT,
                       FACTS(fact_number("nodes", (long long)work->nodes),
                             fact_number("steps_at_least", 0),
                             fact_number("max", (long long)work->limit)));
}

bool problem_check_range(struct problem *problem, enum range_fault fault)
{
    enum reason reason = fault == RANGE_REVERSED ? REASON_REVERSED_RANGE : REASON_STEPS_WITH_RANGE;
    return fault == RANGE_SOUND || problem_set(problem, reason, NO_FACTS);
}

bool problem_check_matches(struct problem *problem, const struct catalog *catalog,
                           struct puzzle_filter filter, size_t count)
{
    size_t matches = puzzles_count(catalog, filter);
    if (matches == 0) {
        int most = puzzles_steps_max(filter.size);
        bool hardest_lack_unique = filter.size == CLASSIC_SIZE;
        return problem_set(
            problem, REASON_NO_MATCH,
            FACTS(fact_number("size", filter.size), fact_number("max", most),
                  fact_if(hardest_lack_unique, fact_number("no_unique_steps", most))));
    }
    return count <= matches || problem_set(problem, REASON_FEW_MATCHES,
                                           FACTS(fact_number("found", (long long)count),
                                                 fact_number("max", (long long)matches)));
}
