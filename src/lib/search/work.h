/* The effort that one request may spend. It is counted in positions visited, not timed, so that
 * a request ends in the same way on every machine. */
#ifndef FOURLINE_SEARCH_WORK_H
#define FOURLINE_SEARCH_WORK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WORK_DEFAULT_LIMIT = 20000000, WORK_LIMIT_MAX = 2000000000 };

enum stop { STOP_NONE, STOP_NODE_LIMIT, STOP_MEMORY_LIMIT, STOP_CANCELLED, STOP_NO_MEMORY };

/* All the searches of a request add to the same one. */
struct work {
    uint64_t limit;
    const atomic_bool *cancelled; /* another thread may set it; or NULL */
    struct trace *trace;          /* where a search records its visits; or NULL */
    uint64_t nodes;
    enum stop stop; /* why the latest stopped search stopped */
};

/* Records the reason, and returns false so that a caller can fail with it. */
static inline bool work_stop(struct work *work, enum stop stop)
{
    work->stop = stop;
    return false;
}

static inline bool work_is_cancelled(const struct work *work)
{
    return work->cancelled != NULL && atomic_load_explicit(work->cancelled, memory_order_relaxed);
}

#endif
