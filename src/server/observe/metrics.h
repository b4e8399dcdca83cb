/* Adds up the workers' counts, and writes them for Prometheus. */
#ifndef FOURLINE_SERVER_METRICS_H
#define FOURLINE_SERVER_METRICS_H

#include "server/observe/counters.h"
#include "server/observe/log_sink.h"
#include "server/pool/search_pool.h"

struct metrics {
    struct counters *workers;
    int worker_count;
    int connection_limit;
    const struct budget *budget;
    const struct log_sink *log; /* NULL when the log is off */
    struct search_pool *searches;
};

/* `source` is a struct metrics. */
void metrics_write(const void *source, struct buffer *out);

#endif
