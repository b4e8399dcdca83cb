/* Everything that the server's threads share, built before the first connection is accepted. */
#ifndef FOURLINE_SERVER_SHARED_H
#define FOURLINE_SERVER_SHARED_H

#include "server/net/connections.h"
#include "server/observe/metrics.h"
#include "server/options.h"
#include "server/pool/search_pool.h"

struct shared {
    const struct options *options;
    atomic_bool stopping; /* turns /healthz to 503 */
    struct service service;
    struct metrics metrics;
    struct log_sink *log; /* NULL when the log is off */
    struct search_pool *searches;
    struct connection_rules rules;
    int socket_limit;
    struct budget budget;
};

/* The options must outlive it. Call shared_free() whether or not this succeeds. */
bool shared_init(struct shared *shared, const struct options *options, struct failure *failure);

void shared_free(struct shared *shared);

#endif
