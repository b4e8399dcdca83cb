#include "lib/generate/catalog.h"

#include <stdlib.h>

#include "lib/search/numbering.h"

enum {
    SHELF_COUNT = 2 * (CATALOG_STEPS_MAX + 1),
};

/* Each step count has two shelves, the unique boards and then the rest, in rising board number.
 * Puzzle seeds depend on this order, so it may never change.
 *
 * A board and its twin with the colours exchanged share a shelf, and their numbers count from
 * opposite ends. So only the first half of each shelf is stored: the second is its mirror image. */
struct catalog {
    const struct table *table;
    uint32_t shelf_starts[SHELF_COUNT + 1];
    uint32_t numbers[CLASSIC_BOARDS / 2];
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
    uint32_t lengths[SHELF_COUNT] = {0};
    for (uint32_t number = 0; number < CLASSIC_BOARDS / 2; number++) {
        lengths[shelf_of(table_rating(table, number))]++;
    }
    uint32_t next_places[SHELF_COUNT];
    catalog->shelf_starts[0] = 0;
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        next_places[shelf] = catalog->shelf_starts[shelf];
        catalog->shelf_starts[shelf + 1] = catalog->shelf_starts[shelf] + lengths[shelf];
    }
    for (uint32_t number = 0; number < CLASSIC_BOARDS / 2; number++) {
        catalog->numbers[next_places[shelf_of(table_rating(table, number))]++] = number;
    }
    catalog->table = table;
    return catalog;
}

void catalog_free(struct catalog *catalog)
{
    free(catalog);
}

static uint32_t matches_on_shelf(const struct catalog *catalog, struct puzzle_filter filter,
                                 int shelf)
{
    int steps = shelf / 2;
    bool unique = shelf % 2 == 0;
    if (steps < filter.min_steps || steps > filter.max_steps || (filter.unique && !unique)) {
        return 0;
    }
    return 2 * (catalog->shelf_starts[shelf + 1] - catalog->shelf_starts[shelf]);
}

size_t catalog_count(const struct catalog *catalog, struct puzzle_filter filter)
{
    size_t count = 0;
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        count += matches_on_shelf(catalog, filter, shelf);
    }
    return count;
}

struct puzzle catalog_match(const struct catalog *catalog, struct puzzle_filter filter,
                            uint32_t place)
{
    int shelf = 0;
    while (place >= matches_on_shelf(catalog, filter, shelf)) {
        place -= matches_on_shelf(catalog, filter, shelf);
        shelf++;
    }
    const uint32_t *stored = &catalog->numbers[catalog->shelf_starts[shelf]];
    uint32_t from_end = matches_on_shelf(catalog, filter, shelf) - 1 - place;
    uint32_t number =
        place < from_end ? stored[place] : numbering_exchange_colors(stored[from_end]);
    return (struct puzzle){table_board(catalog->table, number), shelf / 2};
}
