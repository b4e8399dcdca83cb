/* A* guided by the line bound at size 4, and by the target bound above it. It needs no table. */
#ifndef FOURLINE_SEARCH_ASTAR_H
#define FOURLINE_SEARCH_ASTAR_H

#include "lib/search/solution.h"

enum outcome astar_solve(struct board board, enum turn turn, struct work *work,
                         struct solution *solution);

#endif
