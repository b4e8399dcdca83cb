#include "lib/search/attempt.h"

struct attempt attempt_begin(struct board board, enum turn turn)
{
    return (struct attempt){
        .board = board,
        .turn = turn,
        .fault = MOVE_LEGAL,
    };
}

void attempt_play(struct attempt *attempt, int from, int to)
{
    if (attempt->fault != MOVE_LEGAL) {
        return;
    }
    struct move move;
    attempt->fault = board_check_move(attempt->board, attempt->turn, from, to, &move);
    if (attempt->fault != MOVE_LEGAL) {
        attempt->fault_from = from;
        attempt->fault_to = to;
        return;
    }
    attempt->board = board_after(attempt->board, move);
    attempt->turn = turn_of(color_other(move.color));
    attempt->steps++;
}

bool attempt_is_optimal(const struct attempt *attempt, int best_steps)
{
    return attempt->fault == MOVE_LEGAL && board_is_won(attempt->board) &&
           attempt->steps == best_steps;
}
