/* What the server counts, and how it writes that for Prometheus. Each worker has counters of its
 * own, so that counting takes no lock. A request for /metrics adds them up. */
#ifndef FOURLINE_SERVER_METRICS_H
#define FOURLINE_SERVER_METRICS_H

#include "lib/api/routes.h"
#include "server/observe/log.h"

enum {
    /* No reply carries these two. They count requests that never got one, as in nginx. */
    STATUS_TIMED_OUT = 408,
    STATUS_CLIENT_LEFT = 499,
};

enum { COUNTED_STATUSES = 14, DURATION_BUCKETS = 18 };

enum drop_reason { DROP_SLOW_REQUEST, DROP_SLOW_READER, DROP_IDLE, DROP_EVICTED, DROP_REASONS };
enum stop_reason { STOPPED_AT_LIMIT, STOPPED_CLIENT_LEFT, STOPPED_SHUTDOWN, STOP_REASONS };

struct histogram {
    atomic_ullong buckets[DURATION_BUCKETS + 1]; /* not cumulative; the last has no bound */
    atomic_ullong sum;
};

struct route_counters {
    atomic_ullong requests[COUNTED_STATUSES];
    struct histogram durations;
};

/* One for each worker. It starts as all zeros. Any thread may read it. */
struct counters {
    struct route_counters routes[ROUTE_COUNT + 1]; /* the last is for unknown paths */
    atomic_ullong dropped[DROP_REASONS];
    atomic_ullong stopped[STOP_REASONS];
    atomic_ullong nodes;
    atomic_ullong failed_boards;
    atomic_int connections;
};

/* One for each lane of the search pool, which changes them under its lock. */
struct lane_counters {
    int threads;
    int queue_limit;
    atomic_int busy;
    atomic_int queued;
    atomic_ullong refusals;
    atomic_ullong preemptions;
    struct histogram waits;
};

/* Only one thread at a time may use these on the same counters. */
void counter_add(atomic_ullong *counter, unsigned long long amount);
void histogram_add(struct histogram *histogram, microseconds duration);
void counters_add_call(struct counters *counters, const struct call *call, unsigned status,
                       microseconds duration);

struct metrics {
    struct counters *workers;
    int worker_count;
    int connection_limit;
    microseconds started; /* a date */
    const struct budget *budget;
    const struct log_sink *log; /* NULL when the log is off */
    struct lane_counters lanes[LANE_COUNT];
};

/* `source` is a struct metrics. */
void metrics_write(const void *source, struct buffer *out);

#endif
