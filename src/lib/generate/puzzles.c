#include "lib/generate/puzzles.h"

#include <limits.h>
#include <stdlib.h>

#include "lib/generate/climb.h"

enum { CLASSIC_DEFAULT_MIN_STEPS = 3 };

int puzzles_steps_max(int size)
{
    return size == CLASSIC_SIZE ? CATALOG_STEPS_MAX : 2 * size;
}

enum range_fault puzzle_filter_set_range(struct puzzle_filter *filter, long steps, long min_steps,
                                         long max_steps)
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
    int default_max = classic ? CATALOG_STEPS_MAX : 2 * filter->size - 2;
    if (max_steps == STEPS_NOT_GIVEN) {
        max_steps = min_steps > default_max ? min_steps : default_max;
    }
    if (min_steps == STEPS_NOT_GIVEN) {
        min_steps = max_steps < default_min ? max_steps : default_min;
    }
    if (min_steps > max_steps) {
        return RANGE_REVERSED;
    }
    filter->min_steps = min_steps;
    filter->max_steps = max_steps;
    return RANGE_SOUND;
}

size_t puzzles_count(const struct catalog *catalog, struct puzzle_filter filter)
{
    if (filter.size == CLASSIC_SIZE) {
        return catalog_count(catalog, filter);
    }
    return filter.min_steps <= puzzles_steps_max(filter.size) ? SIZE_MAX : 0;
}

static bool draw_from_catalog(const struct catalog *catalog, struct puzzle_filter filter,
                              const char *seed, struct work *work, struct puzzle *puzzles,
                              size_t count)
{
    uint32_t matches = (uint32_t)catalog_count(catalog, filter);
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
            puzzles[drawn++] = catalog_match(catalog, filter, place);
        }
    }
    free(taken);
    return true;
}

static bool is_among(struct board board, const struct puzzle *puzzles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (puzzles[i].board.black == board.black && puzzles[i].board.white == board.white) {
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
        if (!climb_to_puzzle(goal, &random, work, &puzzle->board)) {
            return false;
        }
        if (!is_among(puzzle->board, puzzles, drawn)) {
            drawn++;
        }
    }
    return true;
}

bool puzzles_draw(const struct catalog *catalog, struct puzzle_filter filter, const char *seed,
                  struct work *work, struct puzzle *puzzles, size_t count)
{
    if (filter.size == CLASSIC_SIZE) {
        return draw_from_catalog(catalog, filter, seed, work, puzzles, count);
    }
    return draw_by_climbing(filter, seed, work, puzzles, count);
}
