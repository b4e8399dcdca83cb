/* Problems for searches that stopped, and for puzzles that cannot be drawn. Each function returns
 * false if it has set one. */
#ifndef FOURLINE_PROBLEM_SEARCH_PROBLEM_H
#define FOURLINE_PROBLEM_SEARCH_PROBLEM_H

#include "lib/generate/puzzles.h"
#include "lib/problem/problem.h"

bool problem_set_stopped_search(struct problem *problem, const struct work *work,
                                struct board board, int steps_at_least);
bool problem_set_stopped_drawing(struct problem *problem, const struct work *work);

bool problem_check_range(struct problem *problem, enum range_fault fault);

/* Checks that `count` puzzles can be drawn from those that the filter matches. */
bool problem_check_matches(struct problem *problem, const struct catalog *catalog,
                           struct puzzle_filter filter, size_t count);

#endif
