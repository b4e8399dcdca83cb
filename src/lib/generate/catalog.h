/* Every 4x4 board filed by difficulty, so that drawing needs no scan. Read-only once built. */
#ifndef FOURLINE_GENERATE_CATALOG_H
#define FOURLINE_GENERATE_CATALOG_H

#include <stddef.h>

#include "lib/search/table.h"

struct catalog;

struct puzzle_filter {
    long min_steps;
    long max_steps;
    bool unique; /* only boards with one shortest solution */
    int size;
};

struct puzzle {
    struct board board;
    int steps;
};

/* The table must outlive the catalog. NULL when memory runs out. */
struct catalog *catalog_build(const struct table *table);
void catalog_free(struct catalog *catalog);

size_t catalog_count(const struct catalog *catalog, struct puzzle_filter filter);

/* One of the boards that match, by its place among them, from 0 to catalog_count() - 1. */
struct puzzle catalog_match(const struct catalog *catalog, struct puzzle_filter filter,
                            uint32_t place);

#endif
