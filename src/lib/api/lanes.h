/* Where a server runs a call, and how much work each place allows. The cost of a search is not
 * known until it ends, so a call is tried in one lane after another, each time from the start. The
 * lanes therefore decide when a reply comes, and never what it says. */
#ifndef FOURLINE_API_LANES_H
#define FOURLINE_API_LANES_H

enum lane {
    LANE_WORKER, /* the thread that serves the connection; the others are the search pool's */
    LANE_SHORT,
    LANE_CHECK, /* diagnoses, which take up to seconds, and must not wait for long searches */
    LANE_LONG,
    LANE_COUNT,
};

/* What the form of a request says of its cost. */
enum forecast {
    FORECAST_SHORT,
    FORECAST_UNSURE, /* it is tried in the short lane, but gives way to the calls that are short */
    FORECAST_LONG,
};

/* Costs are counted and not timed. Their unit is about a nanosecond of the benchmark's machine. */
enum {
    WORKER_ALLOWANCE = 400 * 1000,      /* most larger boards end within it */
    SHORT_ALLOWANCE = 25 * 1000 * 1000, /* over twice what the hardest board known takes */

    COST_OF_BODY_BYTE = 10,
    COST_OF_REPLY_BYTE = 20,
    COST_OF_IDDFS_NODE = 100,
    COST_OF_PLAIN_NODE = 40,
    COST_OF_BFS_NODE = 300,
    COST_OF_ASTAR_NODE = 3500,

    /* Drawing a larger puzzle typically costs this much, doubled for each of its steps. One seed
     * may be many times luckier than another, so a forecast leaves a margin. */
    COST_OF_PUZZLE = 150,
    COST_OF_UNIQUE_PUZZLE = 1200,
    PUZZLE_LUCK = 8,

    /* BFS and A* keep up to eight positions for each node. This holds a trial's under 7 MiB. */
    TRIAL_STORED_NODES_MAX = 16000,
};

#endif
