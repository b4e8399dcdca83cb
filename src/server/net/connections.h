/* One worker's connections, each in a list for its phase, and the rules that end them: deadlines,
 * and eviction at the connection limit. libmicrohttpd's own timeout counts only silence, which a
 * byte a second defeats. The main thread evicts from these lists, so they have a lock. */
#ifndef FOURLINE_SERVER_CONNECTIONS_H
#define FOURLINE_SERVER_CONNECTIONS_H

#include <pthread.h>

#include "server/list.h"
#include "server/net/tcp.h"
#include "server/observe/metrics.h"

/* The first two are idle, and the next three are slow if they last. The rest are never evicted. */
enum phase {
    PHASE_NEW, /* nothing has arrived yet */
    PHASE_IDLE,
    PHASE_DELIVERING, /* the kernel has taken the whole reply, and has yet to send some of it */
    PHASE_RECEIVING,
    PHASE_SENDING,
    PHASE_SEARCHING, /* its request is with the search pool, running or queued */
    PHASE_DROPPED,   /* shut down, and waiting for libmicrohttpd to notice */
    PHASE_LINGERING, /* closed by libmicrohttpd, and kept until the client has its last reply */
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

/* Its worker sets the members before `phases`, and clears the rest. */
struct connections {
    pthread_mutex_t lock;
    struct connection_rules *rules;
    struct counters *counters;
    /* These are called with the lock free, and may remove the connection that they are given. */
    void (*input_ended)(struct connection *connection); /* a FIN in mid-search */
    void (*client_left)(struct connection *connection); /* a reset in mid-search; may come again */
    void (*lingering_ended)(struct connection *connection); /* it is time to close the socket */

    struct list phases[PHASE_COUNT]; /* in each, the longest in that phase comes first */

    /* Only the worker uses the rest. */
    bool draining;
    microseconds searches_end; /* when a drain cancels the searches that are left */
    microseconds drain_end;
    microseconds next_check;
    microseconds next_watch;
};

/* NULL for NULL, which is the end of a list. */
struct connection *connection_at(struct link *link);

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

/* libmicrohttpd says nothing of a request until its first line is complete, nor of a reply once the
 * kernel has taken it. This moves a connection that is between requests to the phase that the
 * kernel shows, and returns what else the kernel said. The caller holds the lock. */
struct tcp_status connections_refresh(struct connections *connections,
                                      struct connection *connection, microseconds now);

/* Drops the connections that are overdue, if it is time to look. Call it after each round of
 * serving. Returns when the next call is due. */
microseconds connections_check(struct connections *connections, microseconds now);

/* From now on, connections are closed soon after they fall idle, and the two ends are set. */
void connections_start_draining(struct connections *connections, microseconds now);

/* Keeps a drain going for long enough to answer a search that has just ended. That is past the
 * drain's own end if the process was stopped or starved when the search should have been. */
void connections_allow_reply(struct connections *connections, microseconds now);

#endif
