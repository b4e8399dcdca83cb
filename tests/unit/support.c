#include "unit/support.h"

struct naive naive;
struct table *table;
struct puzzle_index *puzzle_index;

const char turn_letters[TURN_COUNT] = {[TURN_ANY] = '?', [TURN_BLACK] = 'B', [TURN_WHITE] = 'W'};

struct board board_of(const char *cells)
{
    struct board board = {.size = 4};
    for (int cell = 0; cell < 16; cell++) {
        board.black |= (uint16_t)((cells[cell] == 'B') << cell);
        board.white |= (uint16_t)((cells[cell] == 'W') << cell);
    }
    return board;
}

struct grid grid_of(struct board board)
{
    struct grid grid = {"OOOOOOOOOOOOOOOO"};
    for (int cell = 0; cell < 16; cell++) {
        if (board.black >> cell & 1) {
            grid.cells[cell] = 'B';
        } else if (board.white >> cell & 1) {
            grid.cells[cell] = 'W';
        }
    }
    return grid;
}

unsigned next_random(unsigned long long *state, unsigned limit)
{
    *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(*state >> 33) % limit;
}
