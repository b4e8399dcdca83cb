/* The checks that keep any client from holding a connection for ever. libmicrohttpd's own timeout
 * counts only silence, which a byte a second defeats. */
#ifndef FOURLINE_SERVER_DEADLINES_H
#define FOURLINE_SERVER_DEADLINES_H

#include "server/net/connections.h"

/* One for each worker. It starts as all zeros but for the first three. */
struct deadlines {
    struct connections *connections;
    /* Both are called with the lock free, and may remove the connection that they are given. */
    void (*client_left)(struct connection *connection);     /* in mid-search; may come again */
    void (*lingering_ended)(struct connection *connection); /* it is time to close the socket */

    bool draining;
    microseconds searches_end; /* when a drain cancels the searches that are left */
    microseconds drain_end;
    microseconds next_check;
    microseconds next_watch;
};

/* Drops the connections that are overdue, if it is time to look. Call it after each round of
 * serving. Returns when the next call is due. */
microseconds deadlines_check(struct deadlines *deadlines, microseconds now);

/* From now on, connections are closed soon after they fall idle, and the two ends are set. */
void deadlines_start_draining(struct deadlines *deadlines, microseconds now);

#endif
