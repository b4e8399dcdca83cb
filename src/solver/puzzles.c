#include "solver/puzzles.h"

#include <stdlib.h>

enum { DEFAULT_MIN_STEPS = 3 };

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
    if (max_steps == STEPS_NOT_GIVEN) {
        max_steps = min_steps > CATALOG_STEPS_MAX ? min_steps : CATALOG_STEPS_MAX;
    }
    if (min_steps == STEPS_NOT_GIVEN) {
        min_steps = max_steps < DEFAULT_MIN_STEPS ? max_steps : DEFAULT_MIN_STEPS;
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
    return filter.size == CLASSIC_SIZE ? catalog_count(catalog, filter) : 0;
}

bool puzzles_draw(const struct catalog *catalog, struct puzzle_filter filter, const char *seed,
                  struct work *work, struct puzzle *puzzles, size_t count)
{
    struct board *boards = calloc(count, sizeof *boards);
    bool drawn = boards != NULL && catalog_draw(catalog, filter, seed, boards, count);
    for (size_t i = 0; drawn && i < count; i++) {
        puzzles[i] =
            (struct puzzle){boards[i], table_steps(catalog_table(catalog), boards[i], TURN_ANY)};
    }
    free(boards);
    work->stop = drawn ? STOP_NONE : STOP_NO_MEMORY;
    return drawn;
}
