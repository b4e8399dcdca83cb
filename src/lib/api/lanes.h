/* Where a server runs a call, and how much work each place allows. The cost of a search is not
 * known until it ends, so a call is tried in one lane after another, each time from the start. The
 * lanes therefore decide when a reply comes, and never what it says. */
#ifndef FOURLINE_API_LANES_H
#define FOURLINE_API_LANES_H

enum lane {
    LANE_WORKER, /* the thread that serves the connection; the others are the search pool's */
    LANE_SHORT,  /* what is not known to be long gets a brief try here first */
    LANE_CHECK,  /* a diagnosis may take seconds, and still must not wait for long searches */
    LANE_LONG,
    LANE_COUNT,
};

/* Costs are counted and not timed. Their unit is about a nanosecond of the benchmark's machine. */
enum {
    WORKER_ALLOWANCE = 400 * 1000,      /* most larger boards end within it */
    SHORT_ALLOWANCE = 30 * 1000 * 1000, /* enough to analyze the hardest board known */

    /* Reading cannot be given up midway, and a byte of nonsense may cost 300. */
    WORKER_BODY_MAX = 4096,

    COST_OF_REPLY_BYTE = 20,
    COST_OF_IDDFS_NODE = 100,
    COST_OF_PLAIN_NODE = 40,
    COST_OF_BFS_NODE = 1920, /* six times its time, so that a short search stays under 7 MiB */
    COST_OF_ASTAR_NODE = 4200,
    COST_OF_DIAGNOSIS_NODE = 100,

    /* A larger puzzle typically costs this much, doubled for each step beyond its size. One seed
     * may be many times luckier than another, so an estimate leaves a margin. */
    COST_OF_PUZZLE = 30 * 1000,
    COST_OF_UNIQUE_PUZZLE = 220 * 1000,
    PUZZLE_LUCK = 8,
};

#endif
