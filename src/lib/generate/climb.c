#include "lib/generate/climb.h"

#include "lib/search/iddfs.h"

/* A climb can end on a peak that is too low, so it starts afresh after this many tries. */
enum { TRIES_PER_CLIMB = 1000 };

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
struct board climb_random_board(int size, struct random *random)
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

/* Leaves the steps at STEPS_NONE for a board that needs more than the goal's. Solutions are counted
 * only for a unique goal, once the steps are right; otherwise any number passes for one. False if a
 * search was stopped. */
static bool rate(struct iddfs *search, struct board board, struct climb_goal goal,
                 struct iddfs_answer *rating)
{
    struct iddfs_query steps = {.max_steps = goal.steps, .enough = 1};
    enum outcome outcome = iddfs_ask(search, board, TURN_ANY, steps, rating);
    if (outcome == OUTCOME_SOLVED && goal.unique && rating->steps == goal.steps) {
        struct iddfs_query solutions = {goal.steps, goal.steps, UINT64_MAX};
        outcome = iddfs_ask(search, board, TURN_ANY, solutions, rating);
    } else {
        rating->solutions = 1;
    }
    return outcome != OUTCOME_STOPPED;
}

static bool is_no_worse(struct iddfs_answer rating, struct iddfs_answer than)
{
    return rating.steps > than.steps ||
           (rating.steps == than.steps && rating.solutions <= than.solutions);
}

static bool is_goal(struct iddfs_answer rating, struct climb_goal goal)
{
    return rating.steps == goal.steps && rating.solutions == 1;
}

enum climb_end { CLIMB_REACHED, CLIMB_ABANDONED, CLIMB_STOPPED };

/* One climb from a random board. */
static enum climb_end climb(struct iddfs *search, struct climb_goal goal, struct random *random,
                            struct board *board)
{
    struct iddfs_answer rating;
    *board = climb_random_board(goal.size, random);
    if (!rate(search, *board, goal, &rating)) {
        return CLIMB_STOPPED;
    }
    for (int tries = 0; !is_goal(rating, goal); tries++) {
        if (rating.steps == STEPS_NONE || tries == TRIES_PER_CLIMB) {
            return CLIMB_ABANDONED;
        }
        int a = random_cell(random, goal.size * goal.size);
        int b = random_cell(random, goal.size * goal.size);
        if (board_letter(*board, a) == board_letter(*board, b)) {
            continue;
        }
        struct board next = swap_cells(*board, a, b);
        struct iddfs_answer next_rating;
        if (!rate(search, next, goal, &next_rating)) {
            return CLIMB_STOPPED;
        }
        if (is_no_worse(next_rating, rating)) {
            *board = next;
            rating = next_rating;
        }
    }
    return CLIMB_REACHED;
}

bool climb_to_puzzle(struct climb_goal goal, struct random *random, struct work *work,
                     struct board *puzzle)
{
    struct iddfs search;
    iddfs_begin(&search, BOUND_TARGETS, NULL, goal.size, work);
    enum climb_end end = CLIMB_ABANDONED;
    while (end == CLIMB_ABANDONED) {
        end = climb(&search, goal, random, puzzle);
    }
    iddfs_end(&search);
    return end == CLIMB_REACHED;
}
