#include "lib/check/mistakes.h"

/* Bits for the indexes of board_line(). */
enum {
    FIRST_ROW = 0x001,
    SECOND_ROW = 0x002,
    THIRD_ROW = 0x004,
    LAST_ROW = 0x008,
    ROWS = 0x00F,
    FIRST_COLUMN = 0x010,
    SECOND_COLUMN = 0x020,
    THIRD_COLUMN = 0x040,
    LAST_COLUMN = 0x080,
    COLUMNS = 0x0F0,
    FALLING = 0x100,
    RISING = 0x200,
};

enum {
    STALE_PLACES = SLIP_BLANK_MOVES | SLIP_CARRIES_PLACES,
    SPOILED_BOARD = STALE_PLACES | SLIP_BARS_LAST_LETTER | SLIP_OVERWRITES | SLIP_UNDO_WRITES_BLANK,
};

/* clang-format off */
const struct rule_form rule_forms[] = {
    {{MISTAKE_WON_AT_START, 0}, {.slips = SLIP_COUNTS_FROM_ONE}},
    {{MISTAKE_WON_AT_START, 0}, {.slips = SLIP_MOVES_FIRST}},
    {{MISTAKE_WON_AT_START, 0}, {.slips = SLIP_MOVES_FIRST | SLIP_SEES_ONLY_MOVER}},
    {{MISTAKE_WON_AT_START, 0}, {.slips = SLIP_MOVES_FIRST | SLIP_SEES_ONLY_NEW_LINES}},

    {{MISTAKE_BLANK_SWAP, 0}, {.slips = SLIP_BLANK_MOVES}},
    {{MISTAKE_BLANK_SWAP, 0}, {.slips = STALE_PLACES}},
    {{MISTAKE_BLANK_SWAP, 0}, {.slips = STALE_PLACES | SLIP_BARS_LAST_LETTER}},
    {{MISTAKE_BLANK_SWAP, 0}, {.slips = STALE_PLACES | SLIP_OVERWRITES}},
    {{MISTAKE_BLANK_SWAP, 0}, {.slips = STALE_PLACES | SLIP_OVERWRITES | SLIP_BARS_LAST_LETTER}},
    {{MISTAKE_BLANK_SWAP, 0}, {.slips = SPOILED_BOARD | SLIP_BLANKS_WIN}},
    {{MISTAKE_BLANK_SWAP, 0}, {.slips = SPOILED_BOARD}},

    {{MISTAKE_PASS, 0}, {.slips = SLIP_PASS_COSTS_A_STEP}},
    {{MISTAKE_PASS, 0}, {.slips = SLIP_PASS_IS_FREE}},
    {{MISTAKE_ONE_STARTER, COLOR_BLACK}, {.slips = SLIP_ONLY_BLACK_STARTS}},
    {{MISTAKE_ONE_STARTER, COLOR_WHITE}, {.slips = SLIP_ONLY_WHITE_STARTS}},
    {{MISTAKE_STARTER_FALLBACK, COLOR_BLACK}, {.slips = SLIP_PREFERS_BLACK}},
    {{MISTAKE_STARTER_FALLBACK, COLOR_WHITE}, {.slips = SLIP_PREFERS_WHITE}},
    /* One colour may need 8 steps, so here a limit that is otherwise enough changes the answers. */
    {{MISTAKE_STARTER_FALLBACK, COLOR_BLACK}, {.slips = SLIP_PREFERS_BLACK, .depth_limit = 7}},
    {{MISTAKE_STARTER_FALLBACK, COLOR_WHITE}, {.slips = SLIP_PREFERS_WHITE, .depth_limit = 7}},
    {{MISTAKE_NO_ALTERNATION, 0}, {.slips = SLIP_ANY_COLOR_MOVES}},
    {{MISTAKE_ONE_COLOR_MOVES, 0}, {.slips = SLIP_TURN_STAYS}},

    {{MISTAKE_MISSED_LINE, MISSED_FALLING_DIAGONAL}, {.missed_lines = FALLING}},
    {{MISTAKE_MISSED_LINE, MISSED_RISING_DIAGONAL}, {.missed_lines = RISING}},
    {{MISTAKE_MISSED_LINE, MISSED_DIAGONALS}, {.missed_lines = FALLING | RISING}},
    {{MISTAKE_MISSED_LINE, MISSED_ROWS}, {.missed_lines = ROWS}},
    {{MISTAKE_MISSED_LINE, MISSED_COLUMNS}, {.missed_lines = COLUMNS}},
    {{MISTAKE_MISSED_LINE, MISSED_LAST_ROW}, {.missed_lines = LAST_ROW}},
    {{MISTAKE_MISSED_LINE, MISSED_LAST_COLUMN}, {.missed_lines = LAST_COLUMN}},
    {{MISTAKE_MISSED_LINE, MISSED_LAST_ROW_AND_COLUMN}, {.missed_lines = LAST_ROW | LAST_COLUMN}},
    {{MISTAKE_MISSED_LINE, MISSED_FIRST_ROW}, {.missed_lines = FIRST_ROW}},
    {{MISTAKE_MISSED_LINE, MISSED_FIRST_COLUMN}, {.missed_lines = FIRST_COLUMN}},
    {{MISTAKE_MISSED_LINE, MISSED_FIRST_ROW_AND_COLUMN}, {.missed_lines = FIRST_ROW | FIRST_COLUMN}},
    {{MISTAKE_MISSED_LINE, MISSED_SECOND_ROW}, {.missed_lines = SECOND_ROW}},
    {{MISTAKE_MISSED_LINE, MISSED_THIRD_ROW}, {.missed_lines = THIRD_ROW}},
    {{MISTAKE_MISSED_LINE, MISSED_SECOND_COLUMN}, {.missed_lines = SECOND_COLUMN}},
    {{MISTAKE_MISSED_LINE, MISSED_THIRD_COLUMN}, {.missed_lines = THIRD_COLUMN}},
    {{MISTAKE_ONE_COLOR_WINS, COLOR_BLACK}, {.slips = SLIP_ONLY_BLACK_WINS}},
    {{MISTAKE_ONE_COLOR_WINS, COLOR_WHITE}, {.slips = SLIP_ONLY_WHITE_WINS}},

    {{MISTAKE_EDGE_WRAP, EDGES_ROW_ENDS}, {.slips = SLIP_ROWS_JOIN}},
    {{MISTAKE_EDGE_WRAP, EDGES_OPPOSITE}, {.slips = SLIP_EDGES_JOIN}},
    {{MISTAKE_EDGE_WRAP, EDGES_TOP_LEFT}, {.slips = SLIP_NEGATIVE_INDEX}},
    {{MISTAKE_EDGE_WRAP, EDGES_TOP_LEFT}, {.slips = SLIP_NEGATIVE_INDEX | SLIP_CARRIES_PLACES}},
    {{MISTAKE_EDGE_WRAP, EDGES_TOP_LEFT}, {.slips = SLIP_NEGATIVE_INDEX | SLIP_STEPS_FROM_STONES}},
    {{MISTAKE_TIGHT_BOUNDS, EDGES_TOP_LEFT}, {.slips = SLIP_BOUNDS_FROM_ONE}},
    {{MISTAKE_TIGHT_BOUNDS, EDGES_TOP_LEFT}, {.slips = SLIP_BOUNDS_FROM_ONE | SLIP_STEPS_FROM_STONES}},
    {{MISTAKE_TIGHT_BOUNDS, EDGES_BOTTOM_RIGHT}, {.slips = SLIP_BOUNDS_END_EARLY}},
    {{MISTAKE_TIGHT_BOUNDS, EDGES_BOTTOM_RIGHT}, {.slips = SLIP_BOUNDS_END_EARLY | SLIP_STEPS_FROM_STONES}},
    {{MISTAKE_MISSED_DIRECTION, HEADING_UP}, {.missed_headings = 1 << HEADING_UP}},
    {{MISTAKE_MISSED_DIRECTION, HEADING_DOWN}, {.missed_headings = 1 << HEADING_DOWN}},
    {{MISTAKE_MISSED_DIRECTION, HEADING_LEFT}, {.missed_headings = 1 << HEADING_LEFT}},
    {{MISTAKE_MISSED_DIRECTION, HEADING_RIGHT}, {.missed_headings = 1 << HEADING_RIGHT}},

    {{MISTAKE_ONE_BLANK, 0}, {.slips = SLIP_ONLY_FIRST_BLANK}},
    {{MISTAKE_ONE_BLANK, 0}, {.slips = SLIP_ONLY_SECOND_BLANK}},
    {{MISTAKE_ONE_BLANK, 0}, {.slips = SLIP_ONLY_FIRST_BLANK | SLIP_CARRIES_PLACES}},
    {{MISTAKE_ONE_BLANK, 0}, {.slips = SLIP_ONLY_SECOND_BLANK | SLIP_CARRIES_PLACES}},

    {{MISTAKE_OFF_BY_ONE, 1}, {.slips = SLIP_ADDS_ONE}},
    {{MISTAKE_OFF_BY_ONE, 1}, {.slips = SLIP_ADDS_ONE | SLIP_KEEPS_ZERO}},
    {{MISTAKE_OFF_BY_ONE, -1}, {.slips = SLIP_TAKES_ONE}},
    {{MISTAKE_OFF_BY_ONE, -1}, {.slips = SLIP_TAKES_ONE | SLIP_KEEPS_ZERO}},

    /* The lowest limit that fits is reported. A limit of 1 is left out, because a visited set
     * that is not emptied between rounds gives just the same answers, and is far more common. */
    {{MISTAKE_DEPTH_LIMIT, 2}, {.depth_limit = 2}},
    {{MISTAKE_DEPTH_LIMIT, 3}, {.depth_limit = 3}},
    {{MISTAKE_DEPTH_LIMIT, 4}, {.depth_limit = 4}},
    {{MISTAKE_DEPTH_LIMIT, 5}, {.depth_limit = 5}},
    {{MISTAKE_DEPTH_LIMIT, 6}, {.depth_limit = 6}},
};

#define TURN MISTAKE_VISITED_IGNORES_TURN
#define DEPTH MISTAKE_VISITED_IGNORES_DEPTH
#define FIRST MISTAKE_FIRST_WIN

/* From one starter, a board is only ever reached with one colour to move. So a visited set that
 * ignores the turn does harm only where both starters share it. */
const struct search_form search_forms[] = {
    {{TURN}, {METHOD_QUEUE, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = true}},
    {{TURN}, {METHOD_DEEPEN, SKIP_UNLESS_SOONER, START_TOGETHER, .ignores_turn = true}},
    {{TURN}, {METHOD_DEEPEN, SKIP_IF_LATER, START_TOGETHER, .ignores_turn = true}},
    {{TURN}, {METHOD_QUEUE, SKIP_ALWAYS, START_MIXED, .ignores_turn = true}},
    {{TURN}, {METHOD_QUEUE, SKIP_ALWAYS, START_SHARING, .ignores_turn = true}},
    {{TURN}, {METHOD_DEEPEN, SKIP_UNLESS_SOONER, START_MIXED, .ignores_turn = true}},

    {{DEPTH}, {METHOD_DEEPEN, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = false}},
    {{DEPTH}, {METHOD_DEEPEN, SKIP_ALWAYS, START_MIXED, .ignores_turn = false}},
    {{DEPTH}, {METHOD_KEEP_BEST, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = false}},
    {{DEPTH}, {METHOD_KEEP_BEST, SKIP_ALWAYS, START_APART, .ignores_turn = false}},
    {{DEPTH}, {METHOD_KEEP_BEST, SKIP_ALWAYS, START_MIXED, .ignores_turn = false}},
    {{TURN, DEPTH}, {METHOD_DEEPEN, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = true}},
    {{TURN, DEPTH}, {METHOD_DEEPEN, SKIP_ALWAYS, START_MIXED, .ignores_turn = true}},
    {{TURN, DEPTH}, {METHOD_KEEP_BEST, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = true}},
    {{TURN, DEPTH}, {METHOD_KEEP_BEST, SKIP_ALWAYS, START_MIXED, .ignores_turn = true}},

    {{FIRST}, {METHOD_DIVE, SKIP_NEVER, START_TOGETHER, .ignores_turn = false}},
    {{FIRST}, {METHOD_DIVE, SKIP_NEVER, START_MIXED, .ignores_turn = false}},
    {{FIRST}, {METHOD_DIVE, SKIP_NEVER, START_APART, .ignores_turn = false}},
    {{FIRST}, {METHOD_DIVE, SKIP_ON_PATH, START_TOGETHER, .ignores_turn = false}},
    {{FIRST}, {METHOD_DIVE, SKIP_ON_PATH, START_MIXED, .ignores_turn = false}},
    {{FIRST}, {METHOD_DIVE, SKIP_ON_PATH, START_APART, .ignores_turn = false}},
    {{FIRST}, {METHOD_DIVE, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = false}},
    {{FIRST}, {METHOD_DIVE, SKIP_ALWAYS, START_MIXED, .ignores_turn = false}},
    {{FIRST}, {METHOD_DIVE, SKIP_ALWAYS, START_APART, .ignores_turn = false}},
    {{FIRST}, {METHOD_STACK, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = false}},
    {{FIRST}, {METHOD_STACK, SKIP_ALWAYS, START_MIXED, .ignores_turn = false}},
    {{FIRST}, {METHOD_STACK, SKIP_ALWAYS, START_APART, .ignores_turn = false}},
    {{TURN, FIRST}, {METHOD_DIVE, SKIP_ALWAYS, START_SHARING, .ignores_turn = true}},
    {{TURN, FIRST}, {METHOD_DIVE, SKIP_ALWAYS, START_MIXED, .ignores_turn = true}},
    {{TURN, FIRST}, {METHOD_STACK, SKIP_ALWAYS, START_MIXED, .ignores_turn = true}},
};
/* clang-format on */

_Static_assert(sizeof rule_forms / sizeof rule_forms[0] <= RULE_FORMS_MAX, "raise the maximum");

const int rule_form_count = sizeof rule_forms / sizeof rule_forms[0];
const int search_form_count = sizeof search_forms / sizeof search_forms[0];
