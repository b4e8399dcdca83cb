/* The puzzle index: every 4x4 board filed by difficulty, so that drawing needs no scan. It is
 * read-only once built. */
#ifndef FOURLINE_GENERATE_PUZZLE_INDEX_H
#define FOURLINE_GENERATE_PUZZLE_INDEX_H

#include <stddef.h>

#include "lib/search/table.h"

struct puzzle_index;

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

/* The table must outlive the index. NULL when memory runs out. */
struct puzzle_index *puzzle_index_build(const struct table *table);
void puzzle_index_free(struct puzzle_index *index);

size_t puzzle_index_count(const struct puzzle_index *index, struct puzzle_filter filter);

/* One of the boards that match, by its place among them, from 0 to puzzle_index_count() - 1. */
struct puzzle puzzle_index_match(const struct puzzle_index *index, struct puzzle_filter filter,
                                 uint32_t place);

#endif
