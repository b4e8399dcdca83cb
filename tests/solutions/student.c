#include "solutions/student.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *slip(const struct slips *slips, const char *name)
{
    for (char **word = slips->words; *word != NULL; word++) {
        if (strncmp(*word, name, strlen(name)) == 0) {
            return *word + strlen(name);
        }
    }
    return NULL;
}

int slip_number(const struct slips *slips, const char *name, int otherwise)
{
    const char *text = slip(slips, name);
    return text != NULL ? (int)strtol(text, NULL, 10) : otherwise;
}

const char *starters(const struct slips *slips)
{
    return slip(slips, "starts=") != NULL ? slip(slips, "starts=") : "BW";
}

static char other(char color)
{
    return color == 'B' ? 'W' : 'B';
}

static bool four(const struct grid *grid, char color, int x, int y, int dx, int dy)
{
    for (int i = 0; i < 4; i++) {
        if (grid->at[x + i * dx][y + i * dy] != color) {
            return false;
        }
    }
    return true;
}

static bool has_line(const struct slips *slips, const struct grid *grid, char color)
{
    bool found = false;
    for (int x = slips->from_row; x < slips->to_row && !slips->no_rows; x++) {
        found |= x != slips->skipped_row && four(grid, color, x, 0, 0, 1);
    }
    for (int y = slips->from_column; y < slips->to_column && !slips->no_columns; y++) {
        found |= y != slips->skipped_column && four(grid, color, 0, y, 1, 0);
    }
    found |= !slips->no_main && four(grid, color, 0, 0, 1, 1);
    found |= !slips->no_anti && four(grid, color, 0, 3, 1, -1);
    return found && slips->only_winner != other(color);
}

bool is_finished(const struct slips *slips, const struct grid *grid, int step)
{
    if (step == 0 && slip(slips, "move-first")) {
        return false;
    }
    if (slips->new_lines_only) {
        int x = grid->moved_to / 4;
        int y = grid->moved_to % 4;
        struct grid star = {0};
        for (int i = 0; i < 4; i++) {
            star.at[x][i] = grid->at[x][i];
            star.at[i][y] = grid->at[i][y];
            star.at[i][i] = (char)(x == y ? grid->at[i][i] : star.at[i][i]);
            star.at[i][3 - i] = (char)(x + y == 3 ? grid->at[i][3 - i] : star.at[i][3 - i]);
        }
        return grid->at[x][y] != 'O' && has_line(slips, &star, grid->at[x][y]);
    }
    if (slips->mover_only) {
        return has_line(slips, grid, (char)(slips->same_turn ? grid->turn : other(grid->turn)));
    }
    return has_line(slips, grid, 'B') || has_line(slips, grid, 'W');
}

/* The cell beside this one, or -1. The diagonals are the keys Q, E, Z and C of a keyboard. */
static int beside(const struct slips *slips, int cell, char direction)
{
    int x = cell / 4 + (direction == 'D') - (direction == 'U');
    int y = cell % 4 + (direction == 'R') - (direction == 'L');
    if (slips->has_diagonals) {
        x += (direction == 'Z' || direction == 'C') - (direction == 'Q' || direction == 'E');
        y += (direction == 'E' || direction == 'C') - (direction == 'Q' || direction == 'Z');
    }
    if (slips->flat) {
        return 4 * x + y >= 0 && 4 * x + y < 16 ? 4 * x + y : -1;
    }
    bool too_low = (x < slips->above_zero || y < slips->above_zero) && !slips->negative;
    bool too_high = x > 3 - slips->below_three || y > 3 - slips->below_three;
    return (too_low || too_high) && !slips->modulo ? -1 : (x + 4) % 4 * 4 + (y + 4) % 4;
}

/* Adds the grid that follows if the piece goes into the hole and the program allows it. */
static int add_move(const struct slips *slips, const struct grid *grid, int hole, int piece,
                    struct grid *next)
{
    if (piece < 0 || (hole == 0 ? slips->last_hole : slips->first_hole)) {
        return 0;
    }
    char moved = grid->at[piece / 4][piece % 4];
    bool in_turn = grid->turn == '?' || moved != other(grid->turn) || slips->no_turns;
    if (!in_turn || (moved == 'O' && !slips->blank_moves)) {
        return 0;
    }
    *next = *grid;
    next->at[piece / 4][piece % 4] = grid->at[grid->holes[hole] / 4][grid->holes[hole] % 4];
    next->at[grid->holes[hole] / 4][grid->holes[hole] % 4] = moved;
    next->moved_to = grid->holes[hole];
    next->holes[hole] = piece;
    char mover = (char)(grid->turn == '?' ? moved : grid->turn);
    next->turn = (char)(slips->same_turn ? mover : other(mover));
    return 1;
}

static void find_holes(struct grid *grid)
{
    for (int cell = 0, found = 0; cell < 16 && found < 2; cell++) {
        if (grid->at[cell / 4][cell % 4] == 'O') {
            grid->holes[found++] = cell;
        }
    }
}

static int list_moves(const struct slips *slips, struct grid grid, struct grid next[MOVES_MAX])
{
    if (!slips->carry) {
        find_holes(&grid);
    }
    int count = 0;
    int ways = (int)strlen(slips->directions);
    for (int i = 0; slips->by_stones && i < 16 * ways; i++) {
        int target = beside(slips, i / ways, slips->directions[i % ways]);
        if (target == grid.holes[0] || target == grid.holes[1]) {
            count += add_move(slips, &grid, target == grid.holes[1], i / ways, &next[count]);
        }
    }
    for (int i = 0; !slips->by_stones && i < 2 * ways; i++) {
        int hole = slips->by_directions ? i % 2 : i / ways;
        char direction = slips->directions[slips->by_directions ? i / 2 : i % ways];
        count +=
            add_move(slips, &grid, hole, beside(slips, grid.holes[hole], direction), &next[count]);
    }
    return count;
}

int expand(const struct slips *slips, const struct grid *grid, struct grid next[MOVES_MAX])
{
    int count = list_moves(slips, *grid, next);
    if (count == 0 && (slips->paid_pass || slips->free_pass)) {
        next[0] = *grid;
        next[0].turn = other(grid->turn);
        return slips->paid_pass ? 1 : list_moves(slips, next[0], next);
    }
    return count;
}

enum { VISITED_SLOTS = 400009 };

struct visited {
    bool with_turn;
    int age; /* a slot of another age is free */
    struct {
        long code;
        int age;
        int number;
    } slots[VISITED_SLOTS];
};

static struct visited *visited_new(bool with_turn)
{
    struct visited *visited = calloc(1, sizeof *visited);
    if (visited == NULL) {
        abort();
    }
    visited->with_turn = with_turn;
    visited->age = 1;
    return visited;
}

int *visited_at(struct visited *visited, const struct grid *grid)
{
    long code = visited->with_turn ? grid->turn : 0;
    for (int cell = 0; cell < 16; cell++) {
        code = 3 * code + (grid->at[cell / 4][cell % 4] == 'B') +
               2L * (grid->at[cell / 4][cell % 4] == 'W');
    }
    long slot = code % VISITED_SLOTS;
    while (visited->slots[slot].age == visited->age && visited->slots[slot].code != code) {
        slot = (slot + 1) % VISITED_SLOTS;
    }
    if (visited->slots[slot].age != visited->age) {
        visited->slots[slot].code = code;
        visited->slots[slot].age = visited->age;
        visited->slots[slot].number = -1;
    }
    return &visited->slots[slot].number;
}

void visited_clear(struct visited *visited)
{
    visited->age++;
}

static struct slips read_slips(char **words)
{
    struct slips s = {.words = words};
    s.blank_moves = slip(&s, "blank-moves");
    s.no_turns = slip(&s, "no-turns");
    s.same_turn = slip(&s, "same-turn");
    s.paid_pass = slip(&s, "paid-pass");
    s.free_pass = slip(&s, "free-pass");
    s.mover_only = slip(&s, "mover-only");
    s.new_lines_only = slip(&s, "new-lines-only");
    s.flat = slip(&s, "flat");
    s.modulo = slip(&s, "modulo");
    s.negative = slip(&s, "negative");
    s.above_zero = slip(&s, "above-zero");
    s.below_three = slip(&s, "below-three");
    s.first_hole = slip(&s, "first-hole");
    s.last_hole = slip(&s, "last-hole");
    s.carry = slip(&s, "carry");
    s.by_stones = slip(&s, "by-stones") && !slip(&s, "by-holes");
    s.by_directions = slip(&s, "by-directions");
    s.no_rows = slip(&s, "no-rows");
    s.no_columns = slip(&s, "no-columns");
    s.no_main = slip(&s, "no-main-diagonal");
    s.no_anti = slip(&s, "no-anti-diagonal");
    s.skipped_row = slip_number(&s, "skip-row=", -1);
    s.skipped_column = slip_number(&s, "skip-column=", -1);
    s.from_row = slip_number(&s, "from-row=", 0);
    s.to_row = slip_number(&s, "to-row=", 4);
    s.from_column = slip_number(&s, "from-column=", 0);
    s.to_column = slip_number(&s, "to-column=", 4);
    s.only_winner = (char)(slip(&s, "winner=") ? *slip(&s, "winner=") : '\0');
    s.directions = slip(&s, "order=") ? slip(&s, "order=") : "RLDU";
    s.has_diagonals = strpbrk(s.directions, "QEZC") != NULL;
    return s;
}

static bool read_grid(struct grid *grid)
{
    for (int cell = 0; cell < 16; cell++) {
        if (scanf(" %c", &grid->at[cell / 4][cell % 4]) != 1) {
            return false;
        }
    }
    find_holes(grid);
    return true;
}

/* It answers any number of boards, a line each, which saves the tests many processes. */
int main(int argc, char **argv)
{
    struct slips slips = read_slips(argv + (argc > 0));
    const char *nothing_found = slip(&slips, "else=") ? slip(&slips, "else=") : "-1";
    struct visited *visited = visited_new(!slip(&slips, "no-turn-key"));
    for (struct grid grid = {0}; read_grid(&grid);) {
        visited_clear(visited);
        int steps = solve(&slips, visited, grid);
        if (steps == 0 && slip(&slips, "from-one")) {
            steps = 1;
        }
        if (steps >= 0) {
            printf("%d\n", steps + slip_number(&slips, "add=", 0));
        } else if (strcmp(nothing_found, "abort") == 0) {
            abort();
        } else {
            puts(nothing_found);
        }
    }
    free(visited);
    return 0;
}
