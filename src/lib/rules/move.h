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

/* In the order in which they are looked for. */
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

/* Lists the mover's slides in tie order and returns how many, at most MOVES_MAX. Does not look
 * for a win. */
static inline int position_moves(struct position position, struct move *moves)
{
    cell_set blanks = position_blanks(position);
    int first = cells_first(blanks);
    int second = cells_last(blanks);
    cell_set into_first = position.mover & cells_adjacent(cell_mask(first), position.size);
    cell_set into_second = position.mover & cells_adjacent(cell_mask(second), position.size);
    int count = 0;

    while ((into_first | into_second) != 0) {
        int from = cells_first(into_first | into_second);
        bool to_first = into_first >> from & 1;
        moves[count++] =
            (struct move){position.color, (uint8_t)from, (uint8_t)(to_first ? first : second)};
        /* A stone that is beside both blanks stays in the second set, and comes round again. */
        into_second &= ~cell_mask(from) | into_first;
        into_first &= ~cell_mask(from);
    }
    return count;
}

/* Lists the one or two positions from which play may start, Black's first. */
int board_starts(struct board board, enum turn turn, struct position starts[2]);

/* Lists the legal moves in tie order and returns how many. A won board has none. */
int board_moves(struct board board, enum turn turn, struct move moves[MOVES_MAX]);

/* The move must be legal. */
struct board board_after(struct board board, struct move move);

/* Judges a slide between any two cells. Fills `move` when it is legal. */
enum move_fault board_check_move(struct board board, enum turn turn, int from, int to,
                                 struct move *move);

/* A player's moves, marked one at a time. */
struct attempt {
    struct board board; /* after the legal moves */
    enum turn turn;
    int steps;
    enum move_fault fault; /* of the first illegal move, whose cells follow */
    int fault_from;
    int fault_to;
};

struct attempt attempt_begin(struct board board, enum turn turn);

/* Does nothing once a move has been illegal. */
void attempt_play(struct attempt *attempt, int from, int to);

/* Whether every move was legal and they won in the fewest steps. */
bool attempt_is_optimal(const struct attempt *attempt, int best_steps);

#endif
