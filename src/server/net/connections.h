/* One worker's connections, each in a list for its phase, and the places that they hold under the
 * connection limit. The main thread evicts from these lists, so they have a lock. */
#ifndef FOURLINE_SERVER_CONNECTIONS_H
#define FOURLINE_SERVER_CONNECTIONS_H

#include <pthread.h>

#include "server/list.h"
#include "server/net/tcp.h"
#include "server/observe/metrics.h"

enum phase {
    PHASE_NEW, /* nothing has arrived yet */
    PHASE_IDLE,
    PHASE_RECEIVING,
    PHASE_SEARCHING, /* its request is with the search pool, running or queued */
    PHASE_SENDING,
    PHASE_DELIVERING, /* the kernel has taken the whole reply, and has yet to send some of it */
    PHASE_DROPPED,    /* shut down, and waiting for libmicrohttpd to notice */
    PHASE_LINGERING,  /* closed by libmicrohttpd, and kept until the client has its last reply */
    PHASE_COUNT,
};

/* Starts as all zeros but for the first two. http/exchange.h relates its phase to its request. */
struct connection {
    int socket;
    bool admitted; /* otherwise it is over the limit, and is kept only to be told so */

    struct link link;
    enum phase phase;
    microseconds since;
    uint64_t received; /* as the kernel last reported it */

    /* Only the worker uses the rest. */
    bool input_ended;      /* its search has been told of the FIN */
    bool chunked;          /* a chunked body is arriving */
    int checks_since_body; /* how often the deadlines were checked since a piece of it came */
};

/* Shared by all workers. */
struct connection_rules {
    microseconds request_timeout;
    microseconds idle_timeout;
    int limit;
    atomic_int admitted;
};

struct connections {
    pthread_mutex_t lock;
    struct list phases[PHASE_COUNT]; /* in each, the longest in that phase comes first */
    struct connection_rules *rules;
    struct counters *counters;
};

void connections_init(struct connections *connections, struct connection_rules *rules,
                      struct counters *counters);

/* These three take the lock themselves. */
void connections_add(struct connections *connections, struct connection *connection,
                     microseconds now);
void connections_remove(struct connections *connections, struct connection *connection);
/* False, with no change, if the connection has been dropped. */
bool connections_set_phase(struct connections *connections, struct connection *connection,
                           enum phase phase, microseconds now);

/* Takes a place under the limit, given the connections of every worker. At the limit it drops the
 * one that has been idle longest, or failing that the one that has been slow longest, provided that
 * this has lasted a second. Only one thread may call it. */
bool connections_admit(struct connections *workers, int worker_count, microseconds now);

/* The caller of the rest holds the lock. */

/* NULL for NULL, which is the end of a list. */
struct connection *connection_at(struct link *link);

bool connection_is_waiting(const struct connection *connection);

/* libmicrohttpd says nothing of a request until its first line is complete, nor of a reply once the
 * kernel has taken it. This moves a connection that is between requests to the phase that the
 * kernel shows, and returns what else the kernel said. */
struct tcp_status connections_refresh(struct connections *connections,
                                      struct connection *connection, microseconds now);

/* Shuts the connection down and gives up its place. */
void connections_drop(struct connections *connections, struct connection *connection,
                      enum drop_reason reason);

#endif
