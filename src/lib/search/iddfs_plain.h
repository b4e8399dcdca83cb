/* Iterative deepening as the textbook has it. */
#ifndef FOURLINE_SEARCH_IDDFS_PLAIN_H
#define FOURLINE_SEARCH_IDDFS_PLAIN_H

#include "lib/search/solution.h"

enum outcome iddfs_plain_solve(struct board board, enum turn turn, struct work *work,
                               struct solution *solution);

#endif
