#include "lib/generate/puzzles.h"

#include <limits.h>
#include <stdlib.h>

#include "lib/search/iddfs.h"

enum { CLASSIC_DEFAULT_MIN_STEPS = 3 };

int puzzles_steps_max(int size)
{
    return size == CLASSIC_SIZE ? CLASSIC_STEPS_MAX : 2 * size;
}

enum range_fault puzzle_filter_set_range(struct puzzle_filter *filter, long long steps,
                                         long long min_steps, long long max_steps)
{
    if (steps != STEPS_NOT_GIVEN) {
        if (min_steps != STEPS_NOT_GIVEN || max_steps != STEPS_NOT_GIVEN) {
            return RANGE_WITH_EXACT_STEPS;
        }
        min_steps = steps;
        max_steps = steps;
    }
    /* A default gives way to the end of the range that the user did choose. */
    bool classic = filter->size == CLASSIC_SIZE;
    int default_min = classic ? CLASSIC_DEFAULT_MIN_STEPS : filter->size;
    int default_max = classic ? CLASSIC_STEPS_MAX : 2 * filter->size - 2;
    if (max_steps == STEPS_NOT_GIVEN) {
        max_steps = min_steps > default_max ? min_steps : default_max;
    }
    if (min_steps == STEPS_NOT_GIVEN) {
        min_steps = max_steps < default_min ? max_steps : default_min;
    }
    if (min_steps > max_steps) {
        return RANGE_REVERSED;
    }
    filter->min_steps = min_steps < INT_MAX ? (long)min_steps : INT_MAX;
    filter->max_steps = max_steps < INT_MAX ? (long)max_steps : INT_MAX;
    return RANGE_VALID;
}

size_t puzzles_count(const struct puzzle_index *index, struct puzzle_filter filter)
{
    if (filter.size == CLASSIC_SIZE) {
        return puzzle_index_count(index, filter);
    }
    return filter.min_steps <= puzzles_steps_max(filter.size) ? SIZE_MAX : 0;
}

static bool draw_from_puzzle_index(const struct puzzle_index *index, struct puzzle_filter filter,
                                   const char *seed, struct work *work, struct puzzle *puzzles,
                                   size_t count)
{
    uint32_t matches = (uint32_t)puzzle_index_count(index, filter);
    unsigned char *taken = calloc(matches / CHAR_BIT + 1, 1);
    if (taken == NULL) {
        return work_stop(work, STOP_NO_MEMORY);
    }
    struct random random = random_from_seed(seed);
    for (size_t drawn = 0; drawn < count;) {
        uint32_t place = random_below(&random, matches);
        unsigned char bit = (unsigned char)(1U << place % CHAR_BIT);
        if (!(taken[place / CHAR_BIT] & bit)) {
            taken[place / CHAR_BIT] |= bit;
            puzzles[drawn++] = puzzle_index_match(index, filter, place);
        }
    }
    free(taken);
    return true;
}

/* A board that is too large to list is made by hill climbing. Users keep seeds, so the method may
 * never change: docs/puzzles.md spells it out. It rests on true steps and counts of solutions
 * alone, which leaves the search free to change. */
struct climb_goal {
    int size;
    int steps;   /* with either colour free to start */
    bool unique; /* there must be only one shortest solution */
};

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
struct board puzzles_random_board(int size, struct random *random)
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
 * only for a unique goal, once the steps are right; otherwise any number passes for one. Counting
 * may end at `enough`. False if a search was stopped. */
static bool rate(struct iddfs *search, struct board board, struct climb_goal goal, uint64_t enough,
                 struct iddfs_answer *rating)
{
    struct iddfs_query shorter = {.max_steps = goal.steps - 1, .enough = 1};
    struct iddfs_query exact = {goal.steps, goal.steps, goal.unique ? enough : 1};
    enum outcome outcome = iddfs_ask(search, board, TURN_ANY, shorter, rating);
    if (outcome == OUTCOME_UNSOLVABLE) {
        outcome = iddfs_ask(search, board, TURN_ANY, exact, rating);
    }
    if (!goal.unique || rating->steps != goal.steps) {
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

/* Climbs from one random board after another until it reaches the goal. False if it was stopped. */
static bool climb(struct iddfs *search, struct climb_goal goal, struct random *random,
                  struct board *board)
{
    struct iddfs_answer rating = {.steps = STEPS_NONE};
    int tries = 0;
    while (!is_goal(rating, goal)) {
        if (rating.steps == STEPS_NONE || tries == TRIES_PER_CLIMB) {
            tries = 0;
            *board = puzzles_random_board(goal.size, random);
            if (!rate(search, *board, goal, UINT64_MAX, &rating)) {
                return false;
            }
            continue;
        }
        tries++;
        int a = random_cell(random, goal.size * goal.size);
        int b = random_cell(random, goal.size * goal.size);
        if (board_letter(*board, a) == board_letter(*board, b)) {
            continue;
        }
        struct board next = swap_cells(*board, a, b);
        struct iddfs_answer next_rating;
        /* One solution more than the present board has is enough to refuse the next. */
        uint64_t enough = rating.steps == goal.steps ? rating.solutions + 1 : UINT64_MAX;
        if (!rate(search, next, goal, enough, &next_rating)) {
            return false;
        }
        if (is_no_worse(next_rating, rating)) {
            *board = next;
            rating = next_rating;
        }
    }
    return true;
}

static bool is_among(struct board board, const struct puzzle *puzzles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (boards_equal(puzzles[i].board, board)) {
            return true;
        }
    }
    return false;
}

static bool draw_by_climbing(struct puzzle_filter filter, const char *seed, struct work *work,
                             struct puzzle *puzzles, size_t count)
{
    int most = puzzles_steps_max(filter.size);
    int lowest = (int)filter.min_steps;
    int highest = filter.max_steps < most ? (int)filter.max_steps : most;
    struct random random = random_from_seed(seed);

    for (size_t drawn = 0; drawn < count;) {
        struct puzzle *puzzle = &puzzles[drawn];
        puzzle->steps = lowest + (int)random_below(&random, (uint32_t)(highest - lowest + 1));
        struct climb_goal goal = {filter.size, puzzle->steps, filter.unique};
        struct iddfs search;
        iddfs_begin(&search, NULL, filter.size, work);
        bool reached = climb(&search, goal, &random, &puzzle->board);
        iddfs_end(&search);
        if (!reached) {
            return false;
        }
        if (!is_among(puzzle->board, puzzles, drawn)) {
            drawn++;
        }
    }
    return true;
}

bool puzzles_draw(const struct puzzle_index *index, struct puzzle_filter filter, const char *seed,
                  struct work *work, struct puzzle *puzzles, size_t count)
{
    if (filter.size == CLASSIC_SIZE) {
        return draw_from_puzzle_index(index, filter, seed, work, puzzles, count);
    }
    return draw_by_climbing(filter, seed, work, puzzles, count);
}
