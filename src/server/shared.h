/* Everything that the server's threads share, built before the first connection is accepted. */
#ifndef FOURLINE_SERVER_SHARED_H
#define FOURLINE_SERVER_SHARED_H

#include "server/net/connections.h"
#include "server/observe/metrics.h"
#include "server/options.h"
#include "server/pool/search_pool.h"

/* The files built into the binary, by build-aux/embed-files. The last has a NULL path. */
extern const struct embedded_file embedded_files[];

enum { SHARE_BITS = 12 };

struct shared {
    const struct options *options;
    atomic_bool stopping; /* turns /healthz to 503 */
    struct service service;
    struct metrics metrics;
    struct log_sink *log; /* NULL when the log is off */
    struct search_pool *searches;
    struct connection_rules rules;
    int socket_limit;
    struct budget budget;                  /* for all bodies */
    struct budget shares[1 << SHARE_BITS]; /* of that budget, for the clients */
    char content_policy[sizeof PAGE_POLICY + sizeof(struct origins)];
};

/* The options must outlive it. Call shared_free() whether or not this succeeds. */
bool shared_init(struct shared *shared, const struct options *options, struct failure *failure);

void shared_free(struct shared *shared);

/* A client may hold half of the budget. Its share is found by a hash, so that nothing is allocated
 * or locked for it. One pair of clients in 4,096 has one half between them. */
static inline struct budget *shared_budget_of(struct shared *shared, const struct client *client)
{
    uint64_t folded = client->id ^ client->id >> 32;
    return &shared->shares[folded * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SHARE_BITS)];
}

#endif
