/* The 4x4 game as a mistaken program plays it: which moves it makes, and which wins it sees. Each
 * usual error in the rules is a flag, and a `struct game` applies any set of them. A wrong move may
 * create or destroy stones, so a position here is a `struct state` and not a real board. */
#ifndef FOURLINE_CHECK_RULES_H
#define FOURLINE_CHECK_RULES_H

#include "lib/rules/board.h"

/* Changes to the right rules. Each is a bit, so that they combine. */
enum rule_change {
    /* A blank takes any neighbour but the colour that waits, so it takes the other blank too. */
    RULE_BLANK_MOVES = 1 << 0,
    /* The blanks' places are passed down the search, and not looked for afresh. That is harmless
     * until the blanks swap: then both places name one cell, and soon one of them names a stone. */
    RULE_CARRIES_PLACES = 1 << 1,
    RULE_BARS_LAST_LETTER = 1 << 2,  /* what has just moved may not move next, even if it is O */
    RULE_OVERWRITES = 1 << 3,        /* a move writes O where it came from, and does not swap */
    RULE_UNDO_WRITES_BLANK = 1 << 4, /* taking a move back writes O, whatever was there before */
    RULE_BLANKS_WIN = 1 << 5, /* any four equal letters win, and those two changes make more Os */

    RULE_PASS_COSTS_A_STEP = 1 << 6,
    RULE_PASS_IS_FREE = 1 << 7,
    RULE_ANY_COLOR_MOVES = 1 << 8,
    RULE_TURN_STAYS = 1 << 9,
    RULE_ONLY_BLACK_STARTS = 1 << 10,
    RULE_ONLY_WHITE_STARTS = 1 << 11,
    RULE_PREFERS_BLACK = 1 << 12, /* White starts only if Black finds no win */
    RULE_PREFERS_WHITE = 1 << 13,

    RULE_COUNTS_FROM_ONE = 1 << 14, /* a win at the start is seen, but in the round of depth 1 */
    RULE_MOVES_FIRST = 1 << 15,     /* the start is never tested for a win */
    RULE_SEES_ONLY_MOVER = 1 << 16, /* only the colour that has just moved is tested */
    RULE_SEES_ONLY_NEW_LINES = 1 << 17, /* only the lines through the stone that has just moved */
    RULE_ONLY_BLACK_WINS = 1 << 18,
    RULE_ONLY_WHITE_WINS = 1 << 19,

    RULE_ROWS_JOIN = 1 << 20, /* in a flat array, a row's last cell touches the next row's first */
    RULE_EDGES_JOIN = 1 << 21,
    RULE_NEGATIVE_INDEX = 1 << 22, /* index -1 is the last row or column, as in Python */
    RULE_BOUNDS_FROM_ONE = 1 << 23,
    RULE_BOUNDS_END_EARLY = 1 << 24,
    RULE_STEPS_FROM_STONES = 1 << 25, /* the bounds are tested on where a stone goes, not a blank */
    RULE_ONLY_FIRST_BLANK = 1 << 26,
    RULE_ONLY_SECOND_BLANK = 1 << 27,
    RULE_MOVES_DIAGONALLY = 1 << 28,

    RULE_KEEPS_ZERO = 1 << 29, /* a won board is a special case, and gets no offset */
};

/* These allow what the rules do not. Without them, no win is shorter than the true one. */
enum {
    RULES_THAT_SHORTEN = RULE_BLANK_MOVES | RULE_PASS_COSTS_A_STEP | RULE_PASS_IS_FREE |
                         RULE_ANY_COLOR_MOVES | RULE_TURN_STAYS | RULE_ROWS_JOIN | RULE_EDGES_JOIN |
                         RULE_NEGATIVE_INDEX | RULE_MOVES_DIAGONALLY,
};

/* The way that a blank goes, which is opposite to the stone's. */
enum heading { HEADING_UP, HEADING_DOWN, HEADING_LEFT, HEADING_RIGHT, HEADING_COUNT };

/* The four diagonal headings are numbered after those. */
enum { HEADINGS_WITH_DIAGONALS = 2 * HEADING_COUNT };

/* All zeros are the right rules. */
struct rules {
    unsigned changes;
    unsigned missed_lines;    /* a bit for each index of board_line() */
    unsigned missed_headings; /* a bit for each enum heading */
    int depth_limit;          /* 0 when it is high enough */
    int offset;               /* added to the answer */
};

/* What a program's loops run over when it lists the moves, the outer loop first. */
enum scan { SCAN_ANY, SCAN_BLANKS, SCAN_HEADINGS, SCAN_STONES };

/* All zeros mean that any order will do. */
struct move_order {
    enum scan scan;
    bool backwards;      /* over the blanks or the stones */
    bool carries_places; /* so the first blank stays the first wherever it goes */
    uint8_t headings[HEADING_COUNT];
};

enum {
    STATE_MOVES_MAX = BOARD_BLANKS * HEADINGS_WITH_DIAGONALS,
    PLACE_SIDE = 2 * CLASSIC_SIZE, /* a row or column runs from -4 to 3, as Python's indexes do */
    PLACE_COUNT = PLACE_SIDE * PLACE_SIDE,
    PLACE_NONE = -1,
    GAME_LINES = 16, /* padded, so that the compiler can test them all at once */
};

/* A position as such a program holds it. Its mistakes may create and destroy stones. */
struct state {
    uint16_t stones[2]; /* by colour */
    int8_t places[BOARD_BLANKS];
    uint8_t arrival; /* the cell that the last move filled */
    char barred;     /* the letter that may not move next */
};

/* Rules made ready for a search. */
struct game {
    struct rules rules;
    uint16_t lines[GAME_LINES];
    int heading_count;
    int8_t neighbours[PLACE_COUNT][HEADINGS_WITH_DIAGONALS]; /* places, or PLACE_NONE */
};

/* The rules of a program that makes the mistakes of both. */
struct rules rules_join(struct rules first, struct rules second);

struct game game_of(struct rules rules);

static inline bool game_has(const struct game *game, unsigned changes)
{
    return (game->rules.changes & changes) != 0;
}

/* `barred` is the colour that may not move first, or O if either may. */
struct state state_at_start(struct board board, char barred);

static inline unsigned cell_of_place(unsigned place)
{
    return place / PLACE_SIDE % CLASSIC_SIZE * CLASSIC_SIZE + place % CLASSIC_SIZE;
}

static inline char state_letter(const struct state *state, int place)
{
    unsigned mask = 1U << cell_of_place((unsigned)place);
    if ((state->stones[COLOR_BLACK] & mask) != 0) {
        return 'B';
    }
    return (state->stones[COLOR_WHITE] & mask) != 0 ? 'W' : 'O';
}

static inline void state_put(struct state *state, int place, char letter)
{
    unsigned mask = 1U << cell_of_place((unsigned)place);
    state->stones[COLOR_BLACK] &= (uint16_t)~mask;
    state->stones[COLOR_WHITE] &= (uint16_t)~mask;
    if (letter != 'O') {
        state->stones[letter == 'B' ? COLOR_BLACK : COLOR_WHITE] |= (uint16_t)mask;
    }
}

/* Whether the program sees a win in a state that it has reached after `depth` steps. */
bool game_sees_win(const struct game *game, const struct state *state, int depth);

/* Lists the states that are one step further, and returns how many there are. */
int game_moves(const struct game *game, const struct move_order *order, const struct state *state,
               struct state next[STATE_MOVES_MAX]);

/* Whether the program lets the colour start, and finds no move for it. */
bool game_blocks(const struct game *game, struct board board, enum color starter);

static inline bool game_blocks_either(const struct game *game, struct board board)
{
    return game_blocks(game, board, COLOR_BLACK) || game_blocks(game, board, COLOR_WHITE);
}

#endif
