#include "lib/check/mistakes.h"

#include <stddef.h>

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
    STALE_PLACES = RULE_BLANK_MOVES | RULE_CARRIES_PLACES,
    BAD_UNDO = STALE_PLACES | RULE_BARS_LAST_LETTER | RULE_OVERWRITES | RULE_UNDO_WRITES_BLANK,
};

/* clang-format off */
const struct rule_variant rule_variants[] = {
    {{MISTAKE_WON_AT_START, NULL}, {.changes = RULE_COUNTS_FROM_ONE}},
    {{MISTAKE_WON_AT_START, NULL}, {.changes = RULE_MOVES_FIRST}},
    {{MISTAKE_WON_AT_START, NULL}, {.changes = RULE_MOVES_FIRST | RULE_SEES_ONLY_MOVER}},
    {{MISTAKE_WON_AT_START, NULL}, {.changes = RULE_MOVES_FIRST | RULE_SEES_ONLY_NEW_LINES}},

    {{MISTAKE_BLANK_SWAP, NULL}, {.changes = RULE_BLANK_MOVES}},
    {{MISTAKE_BLANK_SWAP, NULL}, {.changes = STALE_PLACES}},
    {{MISTAKE_BLANK_SWAP, NULL}, {.changes = STALE_PLACES | RULE_BARS_LAST_LETTER}},
    {{MISTAKE_BLANK_SWAP, NULL}, {.changes = STALE_PLACES | RULE_OVERWRITES}},
    {{MISTAKE_BLANK_SWAP, NULL}, {.changes = STALE_PLACES | RULE_OVERWRITES | RULE_BARS_LAST_LETTER}},
    {{MISTAKE_BLANK_SWAP, NULL}, {.changes = BAD_UNDO | RULE_BLANKS_WIN}},
    {{MISTAKE_BLANK_SWAP, NULL}, {.changes = BAD_UNDO}},

    {{MISTAKE_PASS, NULL}, {.changes = RULE_PASS_COSTS_A_STEP}},
    {{MISTAKE_PASS, NULL}, {.changes = RULE_PASS_IS_FREE}},
    {{MISTAKE_ONE_STARTER, "B"}, {.changes = RULE_ONLY_BLACK_STARTS}},
    {{MISTAKE_ONE_STARTER, "W"}, {.changes = RULE_ONLY_WHITE_STARTS}},
    {{MISTAKE_STARTER_FALLBACK, "B"}, {.changes = RULE_PREFERS_BLACK}},
    {{MISTAKE_STARTER_FALLBACK, "W"}, {.changes = RULE_PREFERS_WHITE}},
    /* One colour may need 8 steps, so here a limit that is otherwise enough changes the answers. */
    {{MISTAKE_STARTER_FALLBACK, "B"}, {.changes = RULE_PREFERS_BLACK, .depth_limit = 7}},
    {{MISTAKE_STARTER_FALLBACK, "W"}, {.changes = RULE_PREFERS_WHITE, .depth_limit = 7}},
    {{MISTAKE_NO_ALTERNATION, NULL}, {.changes = RULE_ANY_COLOR_MOVES}},
    {{MISTAKE_ONE_COLOR_MOVES, NULL}, {.changes = RULE_TURN_STAYS}},

    {{MISTAKE_MISSED_LINE, "falling_diagonal"}, {.missed_lines = FALLING}},
    {{MISTAKE_MISSED_LINE, "rising_diagonal"}, {.missed_lines = RISING}},
    {{MISTAKE_MISSED_LINE, "diagonals"}, {.missed_lines = FALLING | RISING}},
    {{MISTAKE_MISSED_LINE, "rows"}, {.missed_lines = ROWS}},
    {{MISTAKE_MISSED_LINE, "columns"}, {.missed_lines = COLUMNS}},
    {{MISTAKE_MISSED_LINE, "last_row"}, {.missed_lines = LAST_ROW}},
    {{MISTAKE_MISSED_LINE, "last_column"}, {.missed_lines = LAST_COLUMN}},
    {{MISTAKE_MISSED_LINE, "last_row_and_column"}, {.missed_lines = LAST_ROW | LAST_COLUMN}},
    {{MISTAKE_MISSED_LINE, "first_row"}, {.missed_lines = FIRST_ROW}},
    {{MISTAKE_MISSED_LINE, "first_column"}, {.missed_lines = FIRST_COLUMN}},
    {{MISTAKE_MISSED_LINE, "first_row_and_column"}, {.missed_lines = FIRST_ROW | FIRST_COLUMN}},
    {{MISTAKE_MISSED_LINE, "second_row"}, {.missed_lines = SECOND_ROW}},
    {{MISTAKE_MISSED_LINE, "third_row"}, {.missed_lines = THIRD_ROW}},
    {{MISTAKE_MISSED_LINE, "second_column"}, {.missed_lines = SECOND_COLUMN}},
    {{MISTAKE_MISSED_LINE, "third_column"}, {.missed_lines = THIRD_COLUMN}},
    {{MISTAKE_ONE_COLOR_WINS, "B"}, {.changes = RULE_ONLY_BLACK_WINS}},
    {{MISTAKE_ONE_COLOR_WINS, "W"}, {.changes = RULE_ONLY_WHITE_WINS}},

    {{MISTAKE_EDGE_WRAP, "row_ends"}, {.changes = RULE_ROWS_JOIN}},
    {{MISTAKE_EDGE_WRAP, "opposite"}, {.changes = RULE_EDGES_JOIN}},
    {{MISTAKE_EDGE_WRAP, "top_left"}, {.changes = RULE_NEGATIVE_INDEX}},
    {{MISTAKE_EDGE_WRAP, "top_left"}, {.changes = RULE_NEGATIVE_INDEX | RULE_CARRIES_PLACES}},
    {{MISTAKE_EDGE_WRAP, "top_left"}, {.changes = RULE_NEGATIVE_INDEX | RULE_STEPS_FROM_STONES}},
    {{MISTAKE_TIGHT_BOUNDS, "top_left"}, {.changes = RULE_BOUNDS_FROM_ONE}},
    {{MISTAKE_TIGHT_BOUNDS, "top_left"}, {.changes = RULE_BOUNDS_FROM_ONE | RULE_STEPS_FROM_STONES}},
    {{MISTAKE_TIGHT_BOUNDS, "bottom_right"}, {.changes = RULE_BOUNDS_END_EARLY}},
    {{MISTAKE_TIGHT_BOUNDS, "bottom_right"}, {.changes = RULE_BOUNDS_END_EARLY | RULE_STEPS_FROM_STONES}},
    /* A stone slides against the blank's heading. */
    {{MISTAKE_MISSED_DIRECTION, "down"}, {.missed_headings = 1 << HEADING_UP}},
    {{MISTAKE_MISSED_DIRECTION, "up"}, {.missed_headings = 1 << HEADING_DOWN}},
    {{MISTAKE_MISSED_DIRECTION, "right"}, {.missed_headings = 1 << HEADING_LEFT}},
    {{MISTAKE_MISSED_DIRECTION, "left"}, {.missed_headings = 1 << HEADING_RIGHT}},
    {{MISTAKE_DIAGONAL_MOVE, NULL}, {.changes = RULE_MOVES_DIAGONALLY}},
    {{MISTAKE_DIAGONAL_MOVE, NULL}, {.changes = RULE_MOVES_DIAGONALLY, .missed_headings = (1 << HEADING_COUNT) - 1}},

    {{MISTAKE_ONE_BLANK, NULL}, {.changes = RULE_ONLY_FIRST_BLANK}},
    {{MISTAKE_ONE_BLANK, NULL}, {.changes = RULE_ONLY_SECOND_BLANK}},
    {{MISTAKE_ONE_BLANK, NULL}, {.changes = RULE_ONLY_FIRST_BLANK | RULE_CARRIES_PLACES}},
    {{MISTAKE_ONE_BLANK, NULL}, {.changes = RULE_ONLY_SECOND_BLANK | RULE_CARRIES_PLACES}},

    {{MISTAKE_OFF_BY_ONE, "1"}, {.offset = 1}},
    {{MISTAKE_OFF_BY_ONE, "1"}, {.changes = RULE_KEEPS_ZERO, .offset = 1}},
    {{MISTAKE_OFF_BY_ONE, "-1"}, {.offset = -1}},
    {{MISTAKE_OFF_BY_ONE, "-1"}, {.changes = RULE_KEEPS_ZERO, .offset = -1}},

    /* The lowest limit that fits is reported. A limit of 1 is left out, because a visited set
     * that is not emptied between rounds gives just the same answers, and is far more common. */
    {{MISTAKE_DEPTH_LIMIT, "2"}, {.depth_limit = 2}},
    {{MISTAKE_DEPTH_LIMIT, "3"}, {.depth_limit = 3}},
    {{MISTAKE_DEPTH_LIMIT, "4"}, {.depth_limit = 4}},
    {{MISTAKE_DEPTH_LIMIT, "5"}, {.depth_limit = 5}},
    {{MISTAKE_DEPTH_LIMIT, "6"}, {.depth_limit = 6}},
};

#define TURN MISTAKE_VISITED_IGNORES_TURN
#define DEPTH MISTAKE_VISITED_IGNORES_DEPTH
#define FIRST MISTAKE_FIRST_WIN

/* From one starter, a board is only ever reached with one colour to move. So a visited set that
 * ignores the turn does harm only where both starters share it. */
const struct search_variant search_variants[] = {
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

_Static_assert(sizeof rule_variants / sizeof rule_variants[0] <= RULE_VARIANTS_MAX,
               "raise the maximum");

const int rule_variant_count = sizeof rule_variants / sizeof rule_variants[0];
const int search_variant_count = sizeof search_variants / sizeof search_variants[0];

bool strategy_depends_on_order(const struct strategy *strategy)
{
    /* When one starter's positions are all marked before the other's, and each with its least
     * depth, the same ones are lost in any order. */
    bool marks_least_depth = strategy->method == METHOD_QUEUE ||
                             strategy->skipping == SKIP_UNLESS_SOONER ||
                             strategy->skipping == SKIP_IF_LATER;
    return strategy->starting != START_TOGETHER || !marks_least_depth || strategy->ignores_places;
}

static void add_limit(struct strategies *strategies, int limit)
{
    for (int i = 0; i < strategies->limit_count; i++) {
        if (strategies->limits[i] == limit) {
            return;
        }
    }
    if (limit == 0 || limit >= CLASSIC_STEPS_MAX) {
        strategies->limits[strategies->limit_count++] = limit;
    }
}

struct strategies strategies_of(struct strategy variant, const int largest[2])
{
    /* Round numbers, and those that a test with < in place of <= makes of them. */
    static const int usual_limits[] = {0, 7, 8, 9, 10, 11, 12, 14, 15, 16, 19, 20, 25, 30};
    struct strategies strategies = {.variant = variant};
    if (largest != NULL && variant.method == METHOD_KEEP_BEST) {
        for (size_t i = 0; i < sizeof usual_limits / sizeof usual_limits[0]; i++) {
            add_limit(&strategies, usual_limits[i]);
        }
    } else if (largest != NULL && strategy_dives(&variant)) {
        /* Such a search often wins just at its limit. The largest number may mean "no win". */
        add_limit(&strategies, largest[0]);
        add_limit(&strategies, largest[0] + 1);
        add_limit(&strategies, largest[1]);
    }
    if (variant.skipping != SKIP_NEVER || strategies.limit_count == 0) {
        add_limit(&strategies, 0);
    }
    return strategies;
}

/* A strategy's number has a digit for each detail, and each digit has a base of its own. */
static int take_digit(int *number, int base)
{
    int digit = *number % base;
    *number /= base;
    return digit;
}

static struct move_order take_order(int *number)
{
    static const struct move_order loops[] = {
        {SCAN_BLANKS, .carries_places = false},   {SCAN_BLANKS, .carries_places = true},
        {SCAN_HEADINGS, .carries_places = false}, {SCAN_HEADINGS, .carries_places = true},
        {SCAN_STONES, .carries_places = false},
    };
    struct move_order order = loops[take_digit(number, sizeof loops / sizeof loops[0])];
    /* A shuffle that takes digits in place of random numbers gives each of the 24 orders once. */
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        int place = take_digit(number, heading + 1);
        order.headings[heading] = order.headings[place];
        order.headings[place] = (uint8_t)heading;
    }
    return order;
}

enum { MARKS_AFTER_TEST, MARKS_BEFORE_TEST, MARKS_CHILDREN, MARKING_COUNT };

/* How many of those ways to mark states, from the first, are worth telling apart. */
static int markings_of(const struct strategy *strategy)
{
    if (strategy->method == METHOD_QUEUE) {
        return strategy->starting == START_SHARING ? MARKS_CHILDREN : MARKS_BEFORE_TEST;
    }
    if (strategy->skipping == SKIP_NEVER) {
        return MARKS_BEFORE_TEST;
    }
    return strategy->skipping == SKIP_ALWAYS && !strategy->ignores_turn ? MARKING_COUNT
                                                                        : MARKS_CHILDREN;
}

bool strategies_next(struct strategies *strategies, struct strategy *strategy)
{
    int number = strategies->next++;
    *strategy = strategies->variant;
    if (strategy_depends_on_order(strategy)) {
        strategy->has_order = true;
        strategy->ignores_places = true;
        strategy->order = take_order(&number);
        /* Few programs scan backwards, so that is left out where the strategies cost the most. */
        bool is_costly = strategy->method == METHOD_DEEPEN || strategy->method == METHOD_KEEP_BEST;
        strategy->order.backwards = !is_costly && take_digit(&number, 2);
        if (strategy->method == METHOD_DEEPEN && strategy->skipping == SKIP_ALWAYS) {
            strategy->early_win = (enum early_win)take_digit(&number, EARLY_WIN_COUNT);
        }
        int marking = take_digit(&number, markings_of(strategy));
        strategy->tests_late = marking != MARKS_AFTER_TEST;
        strategy->forgets_start = marking == MARKS_CHILDREN;
    }
    if (strategy->starting == START_TOGETHER || strategy->starting == START_SHARING) {
        strategy->white_first = take_digit(&number, 2);
    }
    strategy->limit = strategies->limits[take_digit(&number, strategies->limit_count)];
    return number == 0;
}
