#include "lib/rules/move.h"

const char *const turn_names[TURN_COUNT] = {"any", "B", "W"};

int board_starts(struct board board, enum turn turn, struct position starts[2])
{
    int count = 0;
    if (turn_allows(turn, COLOR_BLACK)) {
        starts[count++] = position_of(board, COLOR_BLACK);
    }
    if (turn_allows(turn, COLOR_WHITE)) {
        starts[count++] = position_of(board, COLOR_WHITE);
    }
    return count;
}

int board_moves(struct board board, enum turn turn, struct move moves[MOVES_MAX])
{
    if (board_is_won(board)) {
        return 0;
    }
    struct position starts[2];
    int start_count = board_starts(board, turn, starts);
    int count = 0;
    for (int i = 0; i < start_count; i++) {
        count += position_moves(starts[i], moves + count);
    }
    return count;
}

enum move_fault board_check_move(struct board board, enum turn turn, int from, int to,
                                 struct move *move)
{
    if (board_is_won(board)) {
        return MOVE_ALREADY_WON;
    }
    if (board_blanks(board) & cell_mask(from)) {
        return MOVE_NO_STONE;
    }
    enum color color = (board.black & cell_mask(from)) ? COLOR_BLACK : COLOR_WHITE;
    if (!turn_allows(turn, color)) {
        return MOVE_WRONG_TURN;
    }
    if (!(cells_adjacent(cell_mask(from), board.size) & cell_mask(to))) {
        return MOVE_NOT_ADJACENT;
    }
    if (!(board_blanks(board) & cell_mask(to))) {
        return MOVE_OCCUPIED;
    }
    *move = (struct move){.color = color, .from = (uint8_t)from, .to = (uint8_t)to};
    return MOVE_LEGAL;
}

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
