/* Breadth-first search with a visited set. */
#ifndef FOURLINE_SEARCH_BFS_H
#define FOURLINE_SEARCH_BFS_H

#include "lib/search/solution.h"

/* Stops with STOP_MEMORY_LIMIT once it holds `max_positions`, a power of two from 32. */
enum outcome bfs_solve(struct board board, enum turn turn, int max_positions, struct work *work,
                       struct solution *solution);

/* Play that goes round in a closed loop always reaches the limit, so deepening alone never ends on
 * it. This follows a round that was cut off. It returns ROUND_DEAD_END if it proves that there is
 * no win, and ROUND_CUTOFF if the deepening should go on. Its nodes are added to the solution's. */
enum round_end bfs_check_for_closed_loop(struct board board, enum turn turn, int limit,
                                         struct work *work, struct solution *solution);

#endif
