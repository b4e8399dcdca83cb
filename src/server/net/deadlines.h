/* The checks that keep any client from holding a connection for ever. libmicrohttpd's own timeout
 * counts only silence, which a byte a second defeats. */
#ifndef FOURLINE_SERVER_DEADLINES_H
#define FOURLINE_SERVER_DEADLINES_H

#include "server/net/connections.h"

/* One for each worker. Its owner sets `connections` and the functions, and clears the rest. */
struct deadlines {
    struct connections *connections;
    /* These are called with the lock free, and may remove the connection that they are given. */
    void (*input_ended)(struct connection *connection); /* a FIN in mid-search */
    void (*client_left)(struct connection *connection); /* a reset in mid-search; may come again */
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

/* Keeps a drain going for long enough to answer a search that has just ended. That is past the
 * drain's own end if the process was stopped or starved when the search should have been. */
void deadlines_allow_reply(struct deadlines *deadlines, microseconds now);

#endif
