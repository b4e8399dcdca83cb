#include "lib/search/analysis.h"

#include "lib/search/iddfs.h"

static bool is_better(int steps, int than)
{
    return steps != STEPS_NONE && (than == STEPS_NONE || steps < than);
}

/* An insertion sort, because it keeps equals in the order in which they came. */
static void insert_move(struct analysis *analysis, struct rated_move rated)
{
    int place = analysis->move_count++;
    while (place > 0 && is_better(rated.steps, analysis->moves[place - 1].steps)) {
        analysis->moves[place] = analysis->moves[place - 1];
        place--;
    }
    analysis->moves[place] = rated;
}

/* False if a search was stopped. */
static bool rate_moves(struct iddfs *search, struct board board, enum turn turn,
                       struct analysis *analysis)
{
    struct move moves[MOVES_MAX];
    int count = board_moves(board, turn, moves);
    for (int i = 0; i < count; i++) {
        /* No move helps a board that has no solution, and none saves more than its own step. */
        struct iddfs_answer after = {.steps = STEPS_NONE};
        struct iddfs_query query = {analysis->steps - 1, STEPS_UNREACHABLE, 1};
        if (analysis->steps != STEPS_NONE &&
            iddfs_ask(search, board_after(board, moves[i]), turn_of(color_other(moves[i].color)),
                      query, &after) == OUTCOME_STOPPED) {
            return false;
        }
        bool optimal = after.steps != STEPS_NONE && after.steps + 1 == analysis->steps;
        insert_move(analysis, (struct rated_move){moves[i], after.steps, optimal});
    }
    return true;
}

/* One search serves the board and all its moves, since they lead through the same positions. */
enum outcome analysis_run(const struct table *table, struct board board, enum turn turn,
                          struct work *work, struct analysis *analysis)
{
    struct iddfs search;
    iddfs_begin(&search, table, board.size, work);

    struct iddfs_query every_solution = {0, STEPS_UNREACHABLE, UINT64_MAX};
    struct iddfs_answer answer;
    enum outcome outcome = iddfs_ask(&search, board, turn, every_solution, &answer);
    analysis->steps = answer.steps;
    analysis->steps_at_least = answer.steps_at_least;
    analysis->solutions = answer.solutions;
    analysis->move_count = 0;
    if (outcome != OUTCOME_STOPPED && !rate_moves(&search, board, turn, analysis)) {
        outcome = OUTCOME_STOPPED;
    }
    iddfs_end(&search);
    return outcome;
}
