/* Breadth-first search with a visited set. */
#ifndef FOURLINE_SEARCH_BFS_H
#define FOURLINE_SEARCH_BFS_H

#include "lib/search/solution.h"

/* Stops with STOP_MEMORY_LIMIT once it holds `max_positions`, a power of two from 32. */
enum outcome bfs_solve(struct board board, enum turn turn, int max_positions, struct work *work,
                       struct solution *solution);

#endif
