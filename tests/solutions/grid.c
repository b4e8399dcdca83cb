/* A student's depth-first search. It deepens step by step, unless it is to keep the "best" win of
 * one long search, or to return the "first-win". Besides the slips of student.c it takes "limit=N",
 * "fallback", and a visited set: "mark", "mark-path" or "mark-depth", with "no-turn-key" or not.
 * With "early" it marks a position before it goes there, and then it may "forget-start". */
#include <stddef.h>

#include "solutions/student.h"

struct search {
    const struct slips *slips;
    struct visited *visited; /* or NULL */
    bool by_depth, unmarks, marks_early, goes_on;
    int limit;
    int answer;
};

static bool is_new(const struct search *search, const struct grid *grid, int step)
{
    if (search->visited == NULL) {
        return true;
    }
    int *seen_at = visited_at(search->visited, grid);
    if (step > 0 && *seen_at >= 0 && (!search->by_depth || *seen_at <= step)) {
        return false;
    }
    *seen_at = step;
    return true;
}

static void dfs(struct search *search, const struct grid *grid, int step)
{
    bool too_deep = search->answer >= 0 && step >= search->answer;
    if (!too_deep && is_finished(search->slips, grid, step)) {
        search->answer = step;
        return;
    }
    if (too_deep || step == search->limit ||
        (!search->marks_early && !is_new(search, grid, step))) {
        return;
    }
    struct grid next[MOVES_MAX];
    int count = expand(search->slips, grid, next);
    for (int i = 0; i < count && (search->answer < 0 || search->goes_on); i++) {
        if (!search->marks_early || is_new(search, &next[i], step + 1)) {
            dfs(search, &next[i], step + 1);
            if (search->unmarks) {
                *visited_at(search->visited, &next[i]) = -1;
            }
        }
    }
}

static void try_starters(struct search *search, struct grid start, const char *colors)
{
    if (search->visited != NULL) {
        visited_clear(search->visited);
    }
    for (; *colors != '\0' && (search->answer < 0 || search->goes_on); colors++) {
        start.turn = *colors;
        if (!slip(search->slips, "forget-start")) {
            is_new(search, &start, 0);
        }
        dfs(search, &start, 0);
    }
}

static int run(struct search search, struct grid start, const char *colors)
{
    int limit = search.limit;
    bool deepens = !search.goes_on && !slip(search.slips, "first-win");
    for (search.limit = deepens ? 0 : limit; search.limit <= limit && search.answer < 0;
         search.limit++) {
        try_starters(&search, start, colors);
    }
    return search.answer;
}

int solve(const struct slips *slips, struct visited *visited, struct grid start)
{
    struct search search = {
        .slips = slips,
        .visited = slip(slips, "mark") ? visited : NULL,
        .by_depth = slip(slips, "mark-depth"),
        .unmarks = slip(slips, "mark-path"),
        .marks_early = slip(slips, "mark-path") || slip(slips, "early"),
        .goes_on = slip(slips, "best"),
        .limit = slip_number(slips, "limit=", 12),
        .answer = -1,
    };
    const char *colors = starters(slips);
    int steps = -1;
    if (slip(slips, "fallback")) {
        steps = run(search, start, (const char[]){colors[0], '\0'});
        colors++;
    }
    return steps >= 0 ? steps : run(search, start, colors);
}
