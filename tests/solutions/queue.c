/* A student's breadth-first search. Both starters go into one queue, unless there are
 * "two-searches" or a "fallback". Besides the slips of student.c it takes "limit=N", "no-turn-key",
 * "no-clear" for a visited set that both searches use, and "pop-back". */
#include "solutions/student.h"

enum { ROOM = 200000 };

struct node {
    struct grid grid;
    int step;
};

struct search {
    const struct slips *slips;
    struct visited *visited;
};

static int bfs(struct search search, struct grid start, const char *colors)
{
    static struct node queue[ROOM];
    int limit = slip_number(search.slips, "limit=", ROOM);
    bool pops_back = slip(search.slips, "pop-back");
    int head = 0;
    int tail = 0;
    for (; *colors != '\0'; colors++) {
        start.turn = *colors;
        *visited_at(search.visited, &start) = 0;
        queue[tail++] = (struct node){start, 0};
    }
    while (head < tail && tail < ROOM - MOVES_MAX) {
        struct node now = pops_back ? queue[--tail] : queue[head++];
        if (is_finished(search.slips, &now.grid, now.step)) {
            return now.step;
        }
        struct grid next[MOVES_MAX];
        int count = now.step < limit ? expand(search.slips, &now.grid, next) : 0;
        for (int i = 0; i < count; i++) {
            int *step = visited_at(search.visited, &next[i]);
            if (*step < 0) {
                *step = now.step + 1;
                queue[tail++] = (struct node){next[i], *step};
            }
        }
    }
    return -1;
}

int solve(const struct slips *slips, struct visited *visited, struct grid start)
{
    struct search search = {slips, visited};
    const char *colors = starters(slips);
    int best = -1;
    if (!slip(slips, "two-searches") && !slip(slips, "fallback")) {
        best = bfs(search, start, colors);
        colors = "";
    }
    for (; *colors != '\0' && (best < 0 || !slip(slips, "fallback")); colors++) {
        int steps = bfs(search, start, (const char[]){*colors, '\0'});
        best = best < 0 || (steps >= 0 && steps < best) ? steps : best;
        if (!slip(slips, "no-clear")) {
            visited_clear(search.visited);
        }
    }
    return best;
}
