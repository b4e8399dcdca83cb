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
        for (struct move_iterator rest = moves_of(starts[i]); moves_next(&rest, &moves[count]);) {
            count++;
        }
    }
    return count;
}

enum move_fault board_check_move(struct board board, enum turn turn, int from, int to,
                                 struct move *move)
{
    enum color color = (board.black & cell_mask(from)) ? COLOR_BLACK : COLOR_WHITE;
    *move = (struct move){.color = color, .from = (uint8_t)from, .to = (uint8_t)to};
    if (board_is_won(board)) {
        return MOVE_ALREADY_WON;
    }
    if (board_blanks(board) & cell_mask(from)) {
        return MOVE_NO_STONE;
    }
    if (!turn_allows(turn, color)) {
        return MOVE_WRONG_TURN;
    }
    if (!(cells_adjacent(cell_mask(from), board.size) & cell_mask(to))) {
        return MOVE_NOT_ADJACENT;
    }
    if (!(board_blanks(board) & cell_mask(to))) {
        return MOVE_OCCUPIED;
    }
    return MOVE_LEGAL;
}
