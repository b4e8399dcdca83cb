/* The rules of play: whose turn it is, which moves are legal, and what they lead to. */
#ifndef FOURLINE_RULES_MOVE_H
#define FOURLINE_RULES_MOVE_H

#include "lib/rules/board.h"

enum { MOVES_MAX = 8 }; /* two blanks, four neighbours each */

enum turn { TURN_ANY, TURN_BLACK, TURN_WHITE, TURN_COUNT };

extern const char *const turn_names[TURN_COUNT];

struct move {
    enum color color;
    uint8_t from;
    uint8_t to;
};

/* A board with a colour to move. Stones are held relative to that colour, so that one piece of
 * code, and one table, serves both. */
struct position {
    cell_set mover;
    cell_set waiter;
    enum color color;
    int size;
};

/* Why a move is illegal. If several reasons apply, the first in this list is given. */
enum move_fault {
    MOVE_LEGAL,
    MOVE_ALREADY_WON,
    MOVE_NO_STONE,
    MOVE_WRONG_TURN,
    MOVE_NOT_ADJACENT,
    MOVE_OCCUPIED,
};

static inline enum turn turn_of(enum color color)
{
    return color == COLOR_BLACK ? TURN_BLACK : TURN_WHITE;
}

static inline bool turn_allows(enum turn turn, enum color color)
{
    return turn == TURN_ANY || turn == turn_of(color);
}

static inline struct position position_of(struct board board, enum color color)
{
    return (struct position){
        .mover = board_stones(board, color),
        .waiter = board_stones(board, color_other(color)),
        .color = color,
        .size = board.size,
    };
}

static inline struct board position_board(struct position position)
{
    return position.color == COLOR_BLACK
               ? (struct board){position.mover, position.waiter, position.size}
               : (struct board){position.waiter, position.mover, position.size};
}

static inline cell_set position_blanks(struct position position)
{
    return board_shapes[position.size].all & ~(position.mover | position.waiter);
}

static inline bool position_is_won(struct position position)
{
    return cells_hold_line(position.mover, position.size) ||
           cells_hold_line(position.waiter, position.size);
}

static inline struct position position_after(struct position position, struct move move)
{
    return (struct position){
        .mover = position.waiter,
        .waiter = position.mover ^ cell_mask(move.from) ^ cell_mask(move.to),
        .color = color_other(position.color),
        .size = position.size,
    };
}

/* Goes through the mover's slides in tie order: by the stone's cell, and then by the blank's. It
 * does not look for a win. */
struct move_iterator {
    int blanks[BOARD_BLANKS];
    cell_set into_first; /* the stones that have yet to slide into the first blank */
    cell_set into_second;
    enum color color;
};

static inline struct move_iterator moves_of(struct position position)
{
    cell_set blanks = position_blanks(position);
    cell_set second = blanks & (blanks - 1);
    return (struct move_iterator){
        .blanks = {cells_first(blanks), cells_first(second)},
        .into_first = position.mover & cells_adjacent(blanks ^ second, position.size),
        .into_second = position.mover & cells_adjacent(second, position.size),
        .color = position.color,
    };
}

/* False when there are no more. */
static inline bool moves_next(struct move_iterator *moves, struct move *move)
{
    cell_set stones = moves->into_first | moves->into_second;
    if (stones == 0) {
        return false;
    }
    cell_set stone = stones & -stones;
    int to = moves->blanks[(moves->into_first & stone) == 0];
    *move = (struct move){moves->color, (uint8_t)cells_first(stones), (uint8_t)to};
    /* A stone that is beside both blanks stays in the second set, and comes round again. */
    moves->into_second &= ~stone | moves->into_first;
    moves->into_first &= ~stone;
    return true;
}

/* Lists the one or two positions from which play may start, Black's first. */
int board_starts(struct board board, enum turn turn, struct position starts[2]);

/* Lists the legal moves in tie order and returns how many. A won board has none. */
int board_moves(struct board board, enum turn turn, struct move moves[MOVES_MAX]);

/* The move must be legal. */
static inline struct board board_after(struct board board, struct move move)
{
    cell_set change = cell_mask(move.from) | cell_mask(move.to);
    if (move.color == COLOR_BLACK) {
        board.black ^= change;
    } else {
        board.white ^= change;
    }
    return board;
}

/* Judges a slide between any two cells. Fills `move`, whether it is legal or not. */
enum move_fault board_check_move(struct board board, enum turn turn, int from, int to,
                                 struct move *move);

#endif
