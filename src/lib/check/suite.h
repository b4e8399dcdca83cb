/* The list of boards that a program is tried on, each with its answer and, once run, its result. */
#ifndef FOURLINE_CHECK_SUITE_H
#define FOURLINE_CHECK_SUITE_H

#include "lib/check/result.h"
#include "lib/search/table.h"

/* It starts as all zeros but for the table. */
struct suite {
    const struct table *table;
    struct result *results;
    size_t count;
    size_t capacity;
};

/* Adds a board that has not been run. The result is valid until the next is added. NULL when
 * memory runs out. */
struct result *suite_add(struct suite *suite, struct board board, enum layout layout);

/* Finds the board's plain run among the first `count`, or returns NULL. */
const struct result *suite_find(const struct suite *suite, size_t count, struct board board);

void suite_free(struct suite *suite);

#endif
