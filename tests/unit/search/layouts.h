/* What the tests of larger boards share. */
#ifndef FOURLINE_TESTS_LAYOUTS_H
#define FOURLINE_TESTS_LAYOUTS_H

#include "lib/search/solver.h"
#include "oracle/flood.h"
#include "unit/support.h"

struct board board_of_layout(const struct layout *layout);

/* Takes rows that have a slash between them. */
struct board board_of_rows(const char *rows);

/* Any board of the size, each as likely as another. */
struct layout random_layout(int size, unsigned long long *seed);

/* Plays a solution by the independent rules, and fails unless it is legal and wins. */
void expect_replay(const struct layout *start, enum turn turn, const struct solution *solution);

/* Fails unless the nodes by depth, and by round if there are any, add up to the work done. */
void expect_counts_add_up(const struct solution *solution, const struct work *work);

#endif
