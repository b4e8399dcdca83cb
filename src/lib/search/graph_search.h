/* The searches that keep every position that they reach: breadth-first search and A*. They differ
 * only in the order in which they visit those. */
#ifndef FOURLINE_SEARCH_GRAPH_SEARCH_H
#define FOURLINE_SEARCH_GRAPH_SEARCH_H

#include "lib/search/solution.h"

/* Takes ALGORITHM_BFS or ALGORITHM_ASTAR. A* is guided by the line bound at size 4, and by the
 * target bound above it. */
enum outcome graph_search_solve(enum algorithm algorithm, struct board board, enum turn turn,
                                struct work *work, struct solution *solution);

/* Play that goes round in a closed loop always reaches the limit, so deepening alone never ends on
 * it. This follows a round that was cut off. It returns ROUND_DEAD_END if it proves that there is
 * no win, and ROUND_CUTOFF if the deepening should go on. Its nodes are added to the solution's. */
enum round_end bfs_check_for_closed_loop(struct board board, enum turn turn, int limit,
                                         struct work *work, struct solution *solution);

#endif
