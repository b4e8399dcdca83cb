#include "lib/check/mistakes.h"

#include <string.h>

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
#define WORD(name, word) {name, .kind = FACT_WORD, .text = (word)}
#define NUMBER(name, digits) {name, .kind = FACT_LITERAL, .text = (digits)}

const struct rule_variant rule_variants[] = {
    {{"won_at_start", {0}}, {.changes = RULE_COUNTS_FROM_ONE}},
    {{"won_at_start", {0}}, {.changes = RULE_MOVES_FIRST}},
    {{"won_at_start", {0}}, {.changes = RULE_MOVES_FIRST | RULE_SEES_ONLY_MOVER}},
    {{"won_at_start", {0}}, {.changes = RULE_MOVES_FIRST | RULE_SEES_ONLY_NEW_LINES}},

    {{"blank_swap", {0}}, {.changes = RULE_BLANK_MOVES}},
    {{"blank_swap", {0}}, {.changes = STALE_PLACES}},
    {{"blank_swap", {0}}, {.changes = STALE_PLACES | RULE_BARS_LAST_LETTER}},
    {{"blank_swap", {0}}, {.changes = STALE_PLACES | RULE_OVERWRITES}},
    {{"blank_swap", {0}}, {.changes = STALE_PLACES | RULE_OVERWRITES | RULE_BARS_LAST_LETTER}},
    {{"blank_swap", {0}}, {.changes = BAD_UNDO | RULE_BLANKS_WIN}},
    {{"blank_swap", {0}}, {.changes = BAD_UNDO}},

    {{"pass", {0}}, {.changes = RULE_PASS_COSTS_A_STEP}},
    {{"pass", {0}}, {.changes = RULE_PASS_IS_FREE}},
    {{"one_starter", WORD("color", "B")}, {.changes = RULE_ONLY_BLACK_STARTS}},
    {{"one_starter", WORD("color", "W")}, {.changes = RULE_ONLY_WHITE_STARTS}},
    {{"starter_fallback", WORD("color", "B")}, {.changes = RULE_PREFERS_BLACK}},
    {{"starter_fallback", WORD("color", "W")}, {.changes = RULE_PREFERS_WHITE}},
    /* One colour may need 8 steps, so here a limit that is otherwise enough changes the answers. */
    {{"starter_fallback", WORD("color", "B")}, {.changes = RULE_PREFERS_BLACK, .depth_limit = 7}},
    {{"starter_fallback", WORD("color", "W")}, {.changes = RULE_PREFERS_WHITE, .depth_limit = 7}},
    {{"no_alternation", {0}}, {.changes = RULE_ANY_COLOR_MOVES}},
    {{"one_color_moves", {0}}, {.changes = RULE_TURN_STAYS}},

    {{"missed_line", WORD("lines", "falling_diagonal")}, {.missed_lines = FALLING}},
    {{"missed_line", WORD("lines", "rising_diagonal")}, {.missed_lines = RISING}},
    {{"missed_line", WORD("lines", "diagonals")}, {.missed_lines = FALLING | RISING}},
    {{"missed_line", WORD("lines", "rows")}, {.missed_lines = ROWS}},
    {{"missed_line", WORD("lines", "columns")}, {.missed_lines = COLUMNS}},
    {{"missed_line", WORD("lines", "last_row")}, {.missed_lines = LAST_ROW}},
    {{"missed_line", WORD("lines", "last_column")}, {.missed_lines = LAST_COLUMN}},
    {{"missed_line", WORD("lines", "last_row_and_column")}, {.missed_lines = LAST_ROW | LAST_COLUMN}},
    {{"missed_line", WORD("lines", "first_row")}, {.missed_lines = FIRST_ROW}},
    {{"missed_line", WORD("lines", "first_column")}, {.missed_lines = FIRST_COLUMN}},
    {{"missed_line", WORD("lines", "first_row_and_column")}, {.missed_lines = FIRST_ROW | FIRST_COLUMN}},
    {{"missed_line", WORD("lines", "second_row")}, {.missed_lines = SECOND_ROW}},
    {{"missed_line", WORD("lines", "third_row")}, {.missed_lines = THIRD_ROW}},
    {{"missed_line", WORD("lines", "second_column")}, {.missed_lines = SECOND_COLUMN}},
    {{"missed_line", WORD("lines", "third_column")}, {.missed_lines = THIRD_COLUMN}},
    {{"one_color_wins", WORD("color", "B")}, {.changes = RULE_ONLY_BLACK_WINS}},
    {{"one_color_wins", WORD("color", "W")}, {.changes = RULE_ONLY_WHITE_WINS}},

    {{"edge_wrap", WORD("edges", "row_ends")}, {.changes = RULE_ROWS_JOIN}},
    {{"edge_wrap", WORD("edges", "opposite")}, {.changes = RULE_EDGES_JOIN}},
    {{"edge_wrap", WORD("edges", "top_left")}, {.changes = RULE_NEGATIVE_INDEX}},
    {{"edge_wrap", WORD("edges", "top_left")}, {.changes = RULE_NEGATIVE_INDEX | RULE_CARRIES_PLACES}},
    {{"edge_wrap", WORD("edges", "top_left")}, {.changes = RULE_NEGATIVE_INDEX | RULE_STEPS_FROM_STONES}},
    {{"tight_bounds", WORD("edges", "top_left")}, {.changes = RULE_BOUNDS_FROM_ONE}},
    {{"tight_bounds", WORD("edges", "top_left")}, {.changes = RULE_BOUNDS_FROM_ONE | RULE_STEPS_FROM_STONES}},
    {{"tight_bounds", WORD("edges", "bottom_right")}, {.changes = RULE_BOUNDS_END_EARLY}},
    {{"tight_bounds", WORD("edges", "bottom_right")}, {.changes = RULE_BOUNDS_END_EARLY | RULE_STEPS_FROM_STONES}},
    /* A stone slides against the blank's heading. */
    {{"missed_direction", WORD("direction", "down")}, {.missed_headings = 1 << HEADING_UP}},
    {{"missed_direction", WORD("direction", "up")}, {.missed_headings = 1 << HEADING_DOWN}},
    {{"missed_direction", WORD("direction", "right")}, {.missed_headings = 1 << HEADING_LEFT}},
    {{"missed_direction", WORD("direction", "left")}, {.missed_headings = 1 << HEADING_RIGHT}},
    {{"diagonal_move", {0}}, {.changes = RULE_MOVES_DIAGONALLY}},
    {{"diagonal_move", {0}}, {.changes = RULE_MOVES_DIAGONALLY, .missed_headings = (1 << HEADING_COUNT) - 1}},

    {{"one_blank", {0}}, {.changes = RULE_ONLY_FIRST_BLANK}},
    {{"one_blank", {0}}, {.changes = RULE_ONLY_SECOND_BLANK}},
    {{"one_blank", {0}}, {.changes = RULE_ONLY_FIRST_BLANK | RULE_CARRIES_PLACES}},
    {{"one_blank", {0}}, {.changes = RULE_ONLY_SECOND_BLANK | RULE_CARRIES_PLACES}},

    {{"off_by_one", NUMBER("offset", "1")}, {.offset = 1}},
    {{"off_by_one", NUMBER("offset", "1")}, {.changes = RULE_KEEPS_ZERO, .offset = 1}},
    {{"off_by_one", NUMBER("offset", "-1")}, {.offset = -1}},
    {{"off_by_one", NUMBER("offset", "-1")}, {.changes = RULE_KEEPS_ZERO, .offset = -1}},

    /* The lowest limit that fits is reported. A limit of 1 is left out, because a visited set
     * that is not emptied between rounds gives just the same answers, and is far more common. */
    {{"depth_limit", NUMBER("limit", "2")}, {.depth_limit = 2}},
    {{"depth_limit", NUMBER("limit", "3")}, {.depth_limit = 3}},
    {{"depth_limit", NUMBER("limit", "4")}, {.depth_limit = 4}},
    {{"depth_limit", NUMBER("limit", "5")}, {.depth_limit = 5}},
    {{"depth_limit", NUMBER("limit", "6")}, {.depth_limit = 6}},
};

/* From one starter, a board is only ever reached with one colour to move. So a visited set that
 * ignores the turn does harm only where both starters share it. */
const struct strategy search_variants[] = {
    {METHOD_QUEUE, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = true},
    {METHOD_DEEPEN, SKIP_UNLESS_SOONER, START_TOGETHER, .ignores_turn = true},
    {METHOD_DEEPEN, SKIP_IF_LATER, START_TOGETHER, .ignores_turn = true},
    {METHOD_QUEUE, SKIP_ALWAYS, START_MIXED, .ignores_turn = true},
    {METHOD_QUEUE, SKIP_ALWAYS, START_SHARING, .ignores_turn = true},
    {METHOD_DEEPEN, SKIP_UNLESS_SOONER, START_MIXED, .ignores_turn = true},

    {METHOD_DEEPEN, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = false},
    {METHOD_DEEPEN, SKIP_ALWAYS, START_MIXED, .ignores_turn = false},
    {METHOD_KEEP_BEST, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = false},
    {METHOD_KEEP_BEST, SKIP_ALWAYS, START_APART, .ignores_turn = false},
    {METHOD_KEEP_BEST, SKIP_ALWAYS, START_MIXED, .ignores_turn = false},
    {METHOD_DEEPEN, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = true},
    {METHOD_DEEPEN, SKIP_ALWAYS, START_MIXED, .ignores_turn = true},
    {METHOD_KEEP_BEST, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = true},
    {METHOD_KEEP_BEST, SKIP_ALWAYS, START_MIXED, .ignores_turn = true},

    {METHOD_DIVE, SKIP_NEVER, START_TOGETHER, .ignores_turn = false},
    {METHOD_DIVE, SKIP_NEVER, START_MIXED, .ignores_turn = false},
    {METHOD_DIVE, SKIP_NEVER, START_APART, .ignores_turn = false},
    {METHOD_DIVE, SKIP_ON_PATH, START_TOGETHER, .ignores_turn = false},
    {METHOD_DIVE, SKIP_ON_PATH, START_MIXED, .ignores_turn = false},
    {METHOD_DIVE, SKIP_ON_PATH, START_APART, .ignores_turn = false},
    {METHOD_DIVE, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = false},
    {METHOD_DIVE, SKIP_ALWAYS, START_MIXED, .ignores_turn = false},
    {METHOD_DIVE, SKIP_ALWAYS, START_APART, .ignores_turn = false},
    {METHOD_STACK, SKIP_ALWAYS, START_TOGETHER, .ignores_turn = false},
    {METHOD_STACK, SKIP_ALWAYS, START_MIXED, .ignores_turn = false},
    {METHOD_STACK, SKIP_ALWAYS, START_APART, .ignores_turn = false},
    {METHOD_DIVE, SKIP_ALWAYS, START_SHARING, .ignores_turn = true},
    {METHOD_DIVE, SKIP_ALWAYS, START_MIXED, .ignores_turn = true},
    {METHOD_STACK, SKIP_ALWAYS, START_MIXED, .ignores_turn = true},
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

struct strategies strategies_of(struct strategy variant, const int largest[2])
{
    /* Round numbers, and those that a test with < in place of <= makes of them. */
    static const int usual_limits[] = {0, 7, 8, 9, 10, 11, 12, 14, 15, 16, 19, 20, 25, 30};
    struct strategies strategies = {.variant = variant};
    if (largest != NULL && variant.method == METHOD_KEEP_BEST) {
        memcpy(strategies.limits, usual_limits, sizeof usual_limits);
        strategies.limit_count = sizeof usual_limits / sizeof usual_limits[0];
        return strategies;
    }
    if (largest != NULL && strategy_dives(&variant)) {
        /* Such a search often wins just at its limit. The largest number may mean "no win". */
        const int likely[] = {largest[0], largest[0] + 1, largest[1]};
        for (size_t i = 0; i < sizeof likely / sizeof likely[0]; i++) {
            if (likely[i] >= CLASSIC_STEPS_MAX) {
                strategies.limits[strategies.limit_count++] = likely[i];
            }
        }
    }
    /* A search needs no limit if it has a visited set. */
    if (variant.skipping != SKIP_NEVER || strategies.limit_count == 0) {
        strategies.limits[strategies.limit_count++] = 0;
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
