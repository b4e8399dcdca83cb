#include "solver/climb.h"

#include "solver/iddfs.h"

/* A climb can end on a peak that is too low, so it starts afresh after this many swaps. */
enum { SWAPS_PER_CLIMB = 2000 };

/* Exchanges two bits of a mask. */
static cell_set swap_bits(cell_set cells, int a, int b)
{
    bool differ = (cells >> a & 1) != (cells >> b & 1);
    return differ ? cells ^ cell_mask(a) ^ cell_mask(b) : cells;
}

static struct board swap_cells(struct board board, int a, int b)
{
    return (struct board){swap_bits(board.black, a, b), swap_bits(board.white, a, b), board.size};
}

static int random_cell(struct random *random, int cells)
{
    return (int)random_below(random, (uint32_t)cells);
}

/* Lays out the black stones, the white ones and the blanks, and shuffles them (Fisher-Yates). */
static struct board random_board(int size, struct random *random)
{
    int cells = size * size;
    int stones = cells - BOARD_BLANKS;
    int black = (stones + (int)random_below(random, 2)) / 2;
    struct board board = {cell_mask(black) - 1, cell_mask(stones) - cell_mask(black), size};
    for (int cell = cells - 1; cell > 0; cell--) {
        board = swap_cells(board, cell, random_cell(random, cell + 1));
    }
    return board;
}

/* Leaves the steps at STEPS_NONE for a board that needs more than the goal's. */
static bool rate(struct board board, struct climb_goal goal, struct work *work,
                 struct iddfs_answer *answer)
{
    struct iddfs search;
    iddfs_begin(&search, BOUND_TARGETS, NULL, board.size, work);
    struct iddfs_query query = {.max_steps = goal.steps, .enough = goal.unique ? 2 : 1};
    enum outcome outcome = iddfs_ask(&search, board, TURN_ANY, query, answer);
    iddfs_end(&search);
    return outcome != OUTCOME_STOPPED;
}

bool climb_to_puzzle(struct climb_goal goal, struct random *random, struct work *work,
                     struct board *puzzle)
{
    int cells = goal.size * goal.size;
    for (;;) {
        struct board board = random_board(goal.size, random);
        struct iddfs_answer rating;
        if (!rate(board, goal, work, &rating)) {
            return false;
        }
        for (int swaps = 0; rating.steps != STEPS_NONE && swaps < SWAPS_PER_CLIMB; swaps++) {
            if (rating.steps == goal.steps && (!goal.unique || rating.solutions == 1)) {
                *puzzle = board;
                return true;
            }
            int a = random_cell(random, cells);
            int b = random_cell(random, cells);
            if (board_letter(board, a) == board_letter(board, b)) {
                continue;
            }
            struct board next = swap_cells(board, a, b);
            struct iddfs_answer next_rating;
            if (!rate(next, goal, work, &next_rating)) {
                return false;
            }
            if (next_rating.steps >= rating.steps) {
                board = next;
                rating = next_rating;
            }
        }
    }
}
