/* A record of a search's first visits, for people who want to watch it. A search keeps one only if
 * its `struct work` has one, and takes the same course either way. */
#ifndef FOURLINE_SEARCH_TRACE_H
#define FOURLINE_SEARCH_TRACE_H

#include "lib/base/buffer.h"
#include "lib/search/solution.h"

enum { TRACE_VISITS_MAX = 2000, TRACE_NONE = -1 };

enum visit_result {
    VISIT_EXPANDED,
    VISIT_WON,
    VISIT_LIMIT,
    VISIT_BOUND,
    VISIT_SEEN,
    VISIT_BLOCKED
};

extern const char *const visit_result_names[];

/* A number that does not apply to the search is TRACE_NONE. */
struct visit {
    struct position position;
    enum visit_result result;
    int parent; /* an earlier visit */
    int depth;
    int limit;
    int bound;   /* a win takes at least so many more steps */
    int held;    /* the positions in memory after the visit */
    int skipped; /* the moves that a graph search dropped, as they led to positions seen before */
};

struct trace {
    int count;
    int path[STEPS_MAX + 1]; /* a depth-first search's latest visit at each depth */
    struct visit visits[TRACE_VISITS_MAX];
};

/* An empty trace, which the caller frees. NULL when memory runs out. */
struct trace *trace_new(void);

/* Whether there is a trace, with room for another visit. */
static inline bool trace_is_open(const struct work *work)
{
    return __builtin_expect(work->trace != NULL, false) && work->trace->count < TRACE_VISITS_MAX;
}

/* Returns the visit's index, or TRACE_NONE if it is past the work's limit. The trace must be open.
 * A result is corrected to VISIT_WON or VISIT_BLOCKED where the position is one of those. */
int trace_add(const struct work *work, struct visit visit);

/* The same for a depth-first search, which holds its path and `stored` other positions. */
void trace_add_on_path(const struct work *work, struct position position, int depth, int limit,
                       int bound, enum visit_result result, int stored);

/* Writes a line of text for each visit, indented by its depth. */
void trace_draw(struct buffer *out, const struct trace *trace);

#endif
