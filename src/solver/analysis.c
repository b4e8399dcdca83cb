#include "solver/analysis.h"

static unsigned long count_solutions(const struct table *table, struct position position, int steps)
{
    if (steps == 0) {
        return 1;
    }
    struct move moves[MOVES_MAX];
    int count = position_moves(position, moves);
    unsigned long solutions = 0;
    for (int i = 0; i < count; i++) {
        struct position next = position_after(position, moves[i]);
        if (table_distance(table, next) == steps - 1) {
            solutions += count_solutions(table, next, steps - 1);
        }
    }
    return solutions;
}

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

enum outcome analysis_run(const struct table *table, struct board board, enum turn turn,
                          struct work *work, struct analysis *analysis)
{
    analysis->steps = table_steps(table, board, turn);
    analysis->solutions = analysis->steps == 0 ? 1 : 0;
    analysis->move_count = 0;

    struct move moves[MOVES_MAX];
    int count = board_moves(board, turn, moves);
    for (int i = 0; i < count; i++) {
        struct board after = board_after(board, moves[i]);
        enum color next = color_other(moves[i].color);
        int steps = table_steps(table, after, turn_of(next));
        bool optimal = steps != STEPS_NONE && steps + 1 == analysis->steps;
        if (optimal) {
            analysis->solutions += count_solutions(table, position_of(after, next), steps);
        }
        insert_move(analysis, (struct rated_move){moves[i], steps, optimal});
    }
    work->nodes += (unsigned)count + 1;
    return analysis->steps == STEPS_NONE ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED;
}
