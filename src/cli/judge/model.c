#include "cli/judge/model.h"

static cell_set neighbours(enum edges edges, cell_set cells)
{
    cell_set across = 0;
    if (edges == EDGES_JOIN_ROWS) {
        across = cells << 1 | cells >> 1;
    } else if (edges == EDGES_JOIN_OPPOSITE) {
        across = (cells & CELLS_FIRST_COLUMN) << 3 | (cells & CELLS_LAST_COLUMN) >> 3 |
                 (cells & CELLS_TOP_ROW) << 12 | (cells & CELLS_LAST_ROW) >> 12;
    }
    return cells_adjacent(cells, CLASSIC_SIZE) | across;
}

static bool sees_line(const struct rules *rules, cell_set stones)
{
    if (!cells_hold_line(stones, CLASSIC_SIZE)) {
        return false;
    }
    for (int i = 0; i < CLASSIC_LINES; i++) {
        cell_set line = board_line(CLASSIC_SIZE, i);
        bool missed = line == rules->missed_lines[0] || line == rules->missed_lines[1];
        if (!missed && (stones & line) == line) {
            return true;
        }
    }
    return false;
}

static struct position after_pass(struct position position)
{
    return (struct position){position.waiter, position.mover, color_other(position.color),
                             position.size};
}

static bool wins_by_moving(const struct rules *rules, struct position position, int steps);

static bool wins_within(const struct rules *rules, struct position position, int steps)
{
    bool sees_both = rules->opening != OPENING_SEES_ONLY_MOVER;
    if (sees_line(rules, position.waiter) || (sees_both && sees_line(rules, position.mover))) {
        return true;
    }
    return steps > 0 && wins_by_moving(rules, position, steps);
}

static bool wins_by_sliding(const struct rules *rules, struct position position, int steps)
{
    cell_set blanks = position_blanks(position);
    for (; blanks != 0; blanks &= blanks - 1) {
        int to = cells_first(blanks);
        cell_set stones = position.mover & neighbours(rules->edges, cell_mask(to));
        for (; stones != 0; stones &= stones - 1) {
            struct move move = {position.color, (uint8_t)cells_first(stones), (uint8_t)to};
            if (wins_within(rules, position_after(position, move), steps - 1)) {
                return true;
            }
        }
    }
    return false;
}

static bool wins_by_moving(const struct rules *rules, struct position position, int steps)
{
    if (wins_by_sliding(rules, position, steps)) {
        return true;
    }
    cell_set blanks = position_blanks(position);
    cell_set beside_blanks = neighbours(rules->edges, blanks);
    bool blocked = (beside_blanks & position.mover) == 0;
    switch (rules->passing) {
    case PASS_BY_SWAPPING_BLANKS:
        return (beside_blanks & blanks) != 0 && wins_within(rules, after_pass(position), steps - 1);
    case PASS_WHEN_BLOCKED_FOR_A_STEP:
        return blocked && wins_within(rules, after_pass(position), steps - 1);
    case PASS_WHEN_BLOCKED_FOR_FREE:
        return blocked && wins_by_sliding(rules, after_pass(position), steps);
    case PASS_AT_WILL:
        return wins_by_sliding(rules, after_pass(position), steps);
    default:
        return false;
    }
}

struct tracker {
    struct board board;
    int blanks[BOARD_BLANKS];
    char barred; /* the letter that may not move */
};

static void put_letter(struct board *board, int cell, int letter)
{
    cell_set mask = cell_mask(cell);
    board->black = (letter == 'B' ? board->black | mask : board->black & ~mask);
    board->white = (letter == 'W' ? board->white | mask : board->white & ~mask);
}

static bool wins_by_tracking(enum tracking tracking, struct tracker tracker, int steps)
{
    bool won = board_is_won(tracker.board);
    if (won || steps == 0) {
        return won;
    }
    char letters[CLASSIC_CELLS];
    board_letters(tracker.board, letters);
    for (int blank = 0; blank < BOARD_BLANKS; blank++) {
        int to = tracker.blanks[blank];
        for (cell_set cells = cells_adjacent(cell_mask(to), CLASSIC_SIZE); cells != 0;
             cells &= cells - 1) {
            int from = cells_first(cells);
            struct tracker next = tracker;
            next.blanks[blank] = from;
            next.barred = tracker.barred == 'B' ? 'W' : 'B';
            if (tracking == TRACKING_SWAPS_AND_BARS) {
                next.barred = letters[from];
            }
            put_letter(&next.board, to, letters[from]);
            put_letter(&next.board, from, tracking == TRACKING_OVERWRITES ? 'O' : letters[to]);
            if (letters[from] != tracker.barred && wins_by_tracking(tracking, next, steps - 1)) {
                return true;
            }
        }
    }
    return false;
}

static bool wins_from_start(const struct rules *rules, struct board board, enum color color,
                            int steps)
{
    if (rules->tracking != TRACKING_NONE) {
        cell_set blanks = board_blanks(board);
        struct tracker tracker = {
            .board = board,
            .blanks = {cells_first(blanks), cells_first(blanks & (blanks - 1))},
            .barred = color_letter(color_other(color)),
        };
        return wins_by_tracking(rules->tracking, tracker, steps);
    }
    if (rules->opening == OPENING_MOVES_FIRST || rules->opening == OPENING_SEES_ONLY_MOVER) {
        return wins_by_moving(rules, position_of(board, color), steps);
    }
    return wins_within(rules, position_of(board, color), steps);
}

int model_steps(const struct rules *rules, struct board board, int limit)
{
    for (int steps = rules->opening == OPENING_SEES_WIN ? 0 : 1; steps <= limit; steps++) {
        for (enum color color = COLOR_BLACK; color <= COLOR_WHITE; color++) {
            if (turn_allows(rules->starter, color) && wins_from_start(rules, board, color, steps)) {
                return steps;
            }
        }
    }
    return STEPS_NONE;
}
