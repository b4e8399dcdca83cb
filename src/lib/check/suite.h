/* A suite is the list of a program's runs: each has a board, the right answer and, once it has been
 * run, its result. Most runs give the board in the plain layout. A few repeat a board in an untidy
 * one, such as with CR LF, to see whether the program's reading breaks. */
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

/* Adds a board that has not been run. A board may have only one plain run. The result is valid
 * until the next is added. NULL when memory runs out. */
struct result *suite_add(struct suite *suite, struct board board, enum layout layout);

/* Finds the board's plain run among the first `count`, or returns NULL. */
const struct result *suite_find(const struct suite *suite, size_t count, struct board board);

void suite_free(struct suite *suite);

/* What the runs in one layout show. Only boards whose plain run is right count. */
struct layout_trouble {
    const struct result *failure; /* the first, or NULL */
    bool is_proven;               /* there are too many failures for chance */
    bool needs_rerun;             /* they are too few, and that board may yet prove it */
};

/* Separates a program that cannot read untidy input from one that is just wrong now and then. */
struct layout_trouble layout_trouble_of(const struct suite *suite, enum layout layout);

#endif
