#include "lib/check/rules.h"

enum { LAST = CLASSIC_SIZE - 1, NEVER_FULL = UINT16_MAX };

struct rules rules_join(struct rules first, struct rules second)
{
    return (struct rules){
        .changes = first.changes | second.changes,
        .missed_lines = first.missed_lines | second.missed_lines,
        .missed_headings = first.missed_headings | second.missed_headings,
        .depth_limit = first.depth_limit != 0 ? first.depth_limit : second.depth_limit,
        .offset = first.offset + second.offset,
    };
}

static int8_t place_at(int row, int col)
{
    return (int8_t)((row + CLASSIC_SIZE) * PLACE_SIDE + col + CLASSIC_SIZE);
}

static int8_t place_of_cell(int cell)
{
    return place_at(cell / CLASSIC_SIZE, cell % CLASSIC_SIZE);
}

static int wrapped(int index)
{
    return (index + PLACE_SIDE) % CLASSIC_SIZE;
}

static bool passes_bounds_test(const struct game *game, int row, int col)
{
    if (game_has(game, RULE_EDGES_JOIN)) {
        return true;
    }
    int lowest = game_has(game, RULE_BOUNDS_FROM_ONE) ? 1 : 0;
    int highest = game_has(game, RULE_BOUNDS_END_EARLY) ? LAST - 1 : LAST;
    if (game_has(game, RULE_NEGATIVE_INDEX)) {
        lowest = -CLASSIC_SIZE;
    }
    return row >= lowest && col >= lowest && row <= highest && col <= highest;
}

static int8_t neighbour(const struct game *game, int row, int col, int heading)
{
    static const int offsets[HEADINGS_WITH_DIAGONALS][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                                            {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    int down = offsets[heading][0];
    int right = offsets[heading][1];
    if (game->rules.missed_headings >> heading & 1) {
        return PLACE_NONE;
    }
    if (game_has(game, RULE_ROWS_JOIN)) {
        int cell = (row + down) * CLASSIC_SIZE + col + right;
        if (cell < 0 || cell >= CLASSIC_CELLS) {
            return PLACE_NONE;
        }
        down = cell / CLASSIC_SIZE - row;
        right = cell % CLASSIC_SIZE - col;
    }
    int next_row = wrapped(row + down);
    int next_col = wrapped(col + right);
    bool allowed = game_has(game, RULE_STEPS_FROM_STONES)
                       ? passes_bounds_test(game, next_row - down, next_col - right)
                       : passes_bounds_test(game, row + down, col + right);
    if (!allowed) {
        return PLACE_NONE;
    }
    /* A carried index stays negative, and from -1 it may step back to 0. */
    if (game_has(game, RULE_NEGATIVE_INDEX) &&
        !game_has(game, RULE_STEPS_FROM_STONES | RULE_EDGES_JOIN)) {
        return place_at(row + down, col + right);
    }
    return place_at(next_row, next_col);
}

struct game game_of(struct rules rules)
{
    struct game game = {.rules = rules};
    game.heading_count =
        game_has(&game, RULE_MOVES_DIAGONALLY) ? HEADINGS_WITH_DIAGONALS : HEADING_COUNT;
    for (int line = 0; line < GAME_LINES; line++) {
        bool seen = line < CLASSIC_LINES && (rules.missed_lines >> line & 1) == 0;
        game.lines[line] = seen ? (uint16_t)board_line(CLASSIC_SIZE, line) : NEVER_FULL;
    }
    int lowest = game_has(&game, RULE_NEGATIVE_INDEX) ? -CLASSIC_SIZE : 0;
    for (int row = lowest; row <= LAST; row++) {
        for (int col = lowest; col <= LAST; col++) {
            for (int heading = 0; heading < game.heading_count; heading++) {
                game.neighbours[place_at(row, col)][heading] = neighbour(&game, row, col, heading);
            }
        }
    }
    return game;
}

static void find_blanks(struct state *state)
{
    unsigned blanks = ~(unsigned)(state->stones[COLOR_BLACK] | state->stones[COLOR_WHITE]);
    state->places[0] = place_of_cell(cells_first(blanks));
    state->places[1] = place_of_cell(cells_first(blanks & (blanks - 1)));
}

struct state state_at_start(struct board board, char barred)
{
    struct state state = {{(uint16_t)board.black, (uint16_t)board.white}, .barred = barred};
    find_blanks(&state);
    return state;
}

static bool holds_line(const struct game *game, uint16_t stones)
{
    uint16_t full = 0;
    for (int line = 0; line < GAME_LINES; line++) {
        full |= (stones & game->lines[line]) == game->lines[line];
    }
    return full != 0;
}

static bool has_new_line(const struct game *game, const struct state *state, enum color color)
{
    bool found = false;
    for (int line = 0; line < CLASSIC_LINES; line++) {
        uint16_t cells = game->lines[line];
        found |= (cells >> state->arrival & 1) && (state->stones[color] & cells) == cells;
    }
    return found;
}

static char other_letter(char letter)
{
    return letter == 'B' ? 'W' : 'B';
}

bool game_sees_win(const struct game *game, const struct state *state, int depth)
{
    if (depth == 0 && game_has(game, RULE_MOVES_FIRST)) {
        return false;
    }
    bool sees_black = !game_has(game, RULE_ONLY_WHITE_WINS);
    bool sees_white = !game_has(game, RULE_ONLY_BLACK_WINS);
    if (game_has(game, RULE_SEES_ONLY_MOVER)) {
        bool black_moved = (state->barred == 'B') != game_has(game, RULE_TURN_STAYS);
        sees_black &= black_moved;
        sees_white &= !black_moved;
    }
    if (game_has(game, RULE_SEES_ONLY_NEW_LINES)) {
        return (sees_black && has_new_line(game, state, COLOR_BLACK)) ||
               (sees_white && has_new_line(game, state, COLOR_WHITE));
    }
    uint16_t blanks = (uint16_t) ~(state->stones[COLOR_BLACK] | state->stones[COLOR_WHITE]);
    return (game_has(game, RULE_BLANKS_WIN) && holds_line(game, blanks)) ||
           (sees_black && holds_line(game, state->stones[COLOR_BLACK])) ||
           (sees_white && holds_line(game, state->stones[COLOR_WHITE]));
}

static char barred_after(const struct game *game, char barred, char moved)
{
    if (game_has(game, RULE_TURN_STAYS)) {
        return other_letter(moved);
    }
    if (moved == 'O' && !game_has(game, RULE_BARS_LAST_LETTER)) {
        return other_letter(barred);
    }
    return moved;
}

/* Moves one blank, if the program would. */
static bool slide(const struct game *game, const struct state *state, int blank, int heading,
                  struct state *next)
{
    int8_t to = state->places[blank];
    int8_t from = game->neighbours[to][heading];
    if (from == PLACE_NONE ||
        game_has(game, blank == 0 ? RULE_ONLY_SECOND_BLANK : RULE_ONLY_FIRST_BLANK)) {
        return false;
    }
    char letter = state_letter(state, from);
    if (letter == 'O' && !game_has(game, RULE_BLANK_MOVES)) {
        return false;
    }
    if (letter == state->barred && !game_has(game, RULE_ANY_COLOR_MOVES)) {
        return false;
    }
    *next = *state;
    state_put(next, from, (char)(game_has(game, RULE_OVERWRITES) ? 'O' : state_letter(state, to)));
    state_put(next, to, letter);
    next->places[blank] = from;
    next->arrival = (uint8_t)cell_of_place((unsigned)to);
    next->barred = barred_after(game, state->barred, letter);
    return true;
}

/* Lists the slides as loops over blanks or headings meet them. A loop over the stones meets them
 * by the stone's cell, so each is then put in its place as it comes. */
static int list_slides(const struct game *game, const struct move_order *order,
                       const struct state *state, struct state next[STATE_MOVES_MAX])
{
    unsigned ranks[STATE_MOVES_MAX];
    int count = 0;
    for (int turn = 0; turn < BOARD_BLANKS * game->heading_count; turn++) {
        bool by_blank = order->scan == SCAN_BLANKS;
        int blank = by_blank ? turn >= game->heading_count : turn % BOARD_BLANKS;
        int heading = by_blank ? turn - blank * game->heading_count : turn / BOARD_BLANKS;
        blank = blank != order->backwards;
        heading = heading < HEADING_COUNT ? order->headings[heading] : heading;
        struct state after;
        if (!slide(game, state, blank, heading, &after)) {
            continue;
        }
        if (!order->carries_places && !game_has(game, RULE_CARRIES_PLACES)) {
            find_blanks(&after);
        }
        unsigned rank = 0;
        if (order->scan == SCAN_STONES) {
            unsigned cell =
                cell_of_place((unsigned)game->neighbours[state->places[blank]][heading]);
            rank = order->backwards ? CLASSIC_CELLS - cell : cell;
        }
        int index = count++;
        for (; index > 0 && ranks[index - 1] > rank; index--) {
            ranks[index] = ranks[index - 1];
            next[index] = next[index - 1];
        }
        ranks[index] = rank;
        next[index] = after;
    }
    return count;
}

int game_moves(const struct game *game, const struct move_order *order, const struct state *state,
               struct state next[STATE_MOVES_MAX])
{
    static const struct move_order usual = {
        SCAN_BLANKS, .headings = {HEADING_UP, HEADING_DOWN, HEADING_LEFT, HEADING_RIGHT}};
    order = order->scan == SCAN_ANY ? &usual : order;
    int count = list_slides(game, order, state, next);
    if (count > 0 || !game_has(game, RULE_PASS_COSTS_A_STEP | RULE_PASS_IS_FREE)) {
        return count;
    }
    struct state passed = *state;
    passed.barred = other_letter(state->barred);
    if (game_has(game, RULE_PASS_IS_FREE)) {
        return list_slides(game, order, &passed, next);
    }
    next[0] = passed;
    return 1;
}

bool game_blocks(const struct game *game, struct board board, enum color starter)
{
    struct state start = state_at_start(board, color_letter(color_other(starter)));
    struct state next[STATE_MOVES_MAX];
    return !game_has(game,
                     starter == COLOR_BLACK ? RULE_ONLY_WHITE_STARTS : RULE_ONLY_BLACK_STARTS) &&
           game_moves(game, &(struct move_order){.scan = SCAN_ANY}, &start, next) == 0;
}
