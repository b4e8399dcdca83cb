/* Counts what each worker does, and adds the counts up for Prometheus. */
#ifndef FOURLINE_SERVER_METRICS_H
#define FOURLINE_SERVER_METRICS_H

#include "api/routes.h"
#include "base/clock.h"
#include "server/log_sink.h"

enum {
    /* No reply carries these two. They count requests that never got one, as in nginx. */
    STATUS_TIMED_OUT = 408,
    STATUS_CLIENT_LEFT = 499,
};

enum { METRICS_STATUSES = 11, METRICS_BUCKETS = 17 };

enum drop_reason { DROP_SLOW_REQUEST, DROP_SLOW_READER, DROP_IDLE, DROP_EVICTED, DROP_REASONS };

struct route_counters {
    atomic_ullong requests[METRICS_STATUSES];
    atomic_ullong buckets[METRICS_BUCKETS + 1]; /* not cumulative; the last has no bound */
    atomic_ullong duration;
};

/* Written by one worker, read by any. Starts as all zeros. */
struct counters {
    struct route_counters routes[ROUTE_COUNT + 1]; /* the last is for unknown paths */
    atomic_ullong dropped[DROP_REASONS];
    atomic_int connections;
};

struct metrics {
    struct counters *workers;
    int worker_count;
    int connection_limit;
    const struct budget *budget;
    const struct log_sink *log; /* NULL when the log is off */
};

/* `route` is NULL for an unknown path. */
void counters_add_request(struct counters *counters, const struct route *route, unsigned status,
                          microseconds duration);
void counters_add_drop(struct counters *counters, enum drop_reason reason);

/* `source` is a struct metrics. */
void metrics_write(const void *source, struct buffer *out);

#endif
