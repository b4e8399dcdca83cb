#include "solver/catalog.h"

#include <limits.h>
#include <stdlib.h>

#include "solver/numbering.h"
#include "solver/random.h"

enum {
    SHELF_COUNT = 2 * (CATALOG_STEPS_MAX + 1),
};

/* Each step count has two shelves, the unique boards and then the rest, in rising board number.
 * Puzzle seeds depend on this order, so it may never change. */
struct catalog {
    const struct table *table;
    uint32_t shelf_starts[SHELF_COUNT + 1];
    uint32_t numbers[CLASSIC_BOARDS];
};

static int shelf_of(struct rating rating)
{
    return 2 * rating.steps + (rating.unique ? 0 : 1);
}

struct catalog *catalog_build(const struct table *table)
{
    struct catalog *catalog = malloc(sizeof *catalog);
    if (catalog == NULL) {
        return NULL;
    }
    /* A board and its twin with the colours exchanged share a shelf, and their numbers count from
     * opposite ends. So half the boards are rated, and each shelf is filled from both ends. */
    uint32_t *starts = catalog->shelf_starts;
    uint32_t pairs[SHELF_COUNT] = {0};
    for (uint32_t number = 0; number < CLASSIC_BOARDS / 2; number++) {
        pairs[shelf_of(table_rating(table, number))]++;
    }
    starts[0] = 0;
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        starts[shelf + 1] = starts[shelf] + 2 * pairs[shelf];
        pairs[shelf] = 0;
    }
    for (uint32_t number = 0; number < CLASSIC_BOARDS / 2; number++) {
        int shelf = shelf_of(table_rating(table, number));
        uint32_t place = pairs[shelf]++;
        catalog->numbers[starts[shelf] + place] = number;
        catalog->numbers[starts[shelf + 1] - 1 - place] = numbering_exchange_colors(number);
    }
    catalog->table = table;
    return catalog;
}

void catalog_free(struct catalog *catalog)
{
    free(catalog);
}

const struct table *catalog_table(const struct catalog *catalog)
{
    return catalog->table;
}

static uint32_t matches_on_shelf(const struct catalog *catalog, struct puzzle_filter filter,
                                 int shelf)
{
    int steps = shelf / 2;
    bool unique = shelf % 2 == 0;
    if (steps < filter.min_steps || steps > filter.max_steps || (filter.unique && !unique)) {
        return 0;
    }
    return catalog->shelf_starts[shelf + 1] - catalog->shelf_starts[shelf];
}

size_t catalog_count(const struct catalog *catalog, struct puzzle_filter filter)
{
    size_t count = 0;
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        count += matches_on_shelf(catalog, filter, shelf);
    }
    return count;
}

static struct board nth_match(const struct catalog *catalog, struct puzzle_filter filter,
                              uint32_t place)
{
    int shelf = 0;
    while (place >= matches_on_shelf(catalog, filter, shelf)) {
        place -= matches_on_shelf(catalog, filter, shelf);
        shelf++;
    }
    return table_board(catalog->table, catalog->numbers[catalog->shelf_starts[shelf] + place]);
}

bool catalog_draw(const struct catalog *catalog, struct puzzle_filter filter, const char *seed,
                  struct board *boards, size_t count)
{
    uint32_t matches = (uint32_t)catalog_count(catalog, filter);
    unsigned char *taken = calloc(matches / CHAR_BIT + 1, 1);
    if (taken == NULL) {
        return false;
    }
    struct random random = random_from_seed(seed);
    for (size_t drawn = 0; drawn < count;) {
        uint32_t place = random_below(&random, matches);
        unsigned char bit = (unsigned char)(1U << place % CHAR_BIT);
        if (!(taken[place / CHAR_BIT] & bit)) {
            taken[place / CHAR_BIT] |= bit;
            boards[drawn++] = nth_match(catalog, filter, place);
        }
    }
    free(taken);
    return true;
}
