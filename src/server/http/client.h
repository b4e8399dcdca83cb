/* All that the server holds for one connection. It is allocated when the connection is accepted and
 * freed when it is closed, and it owns whatever its current request has allocated. */
#ifndef FOURLINE_SERVER_CLIENT_H
#define FOURLINE_SERVER_CLIENT_H

#include "server/http/headers.h"
#include "server/http/inbox.h"
#include "server/observe/access_log.h"
#include "server/shared.h"

/* What the clients of one worker share. */
struct worker_context {
    struct shared *shared;
    struct connections *connections;
    struct inbox inbox; /* of clients: new ones, and those whose search has ended */
    struct calendar calendar;
    struct buffer log_line;
    bool draining;
    bool searches_closed; /* the drain is about to end, so no search may start */
    bool progressed;      /* set by each step of a request, and cleared by the worker */
};

enum stage {
    STAGE_HEAD, /* the headers are not all in, or there is no request */
    STAGE_BODY,
    STAGE_NEEDS_SEARCH,
    STAGE_SEARCH,
    STAGE_REPLY,
};

enum { METHOD_SIZE = 24, SHORT_TARGET_SIZE = 256 };

/* One request and its reply. */
struct exchange {
    enum stage stage;
    microseconds started;
    char method[METHOD_SIZE];
    struct buffer long_target; /* used when `short_target` is too small */
    struct headers headers;
    struct buffer body;
    struct call call; /* its request's body length counts what was thrown away too */
    bool client_left; /* while the search was queued or running */
    char retry_after[sizeof "-2147483648"];
};

struct client {
    struct connection connection;
    struct worker_context *context;
    struct MHD_Connection *mhd; /* NULL until libmicrohttpd has taken the socket */
    struct link arrival;        /* in the worker's inbox, and then among those on offer */
    struct job job;
    struct exchange exchange;
    /* These are copies, because libmicrohttpd decodes the target in place, and may reuse the memory
     * of the headers before the request is logged. */
    char short_target[SHORT_TARGET_SIZE];
    char request_id[REQUEST_ID_MAX + 1]; /* empty when there is none */
};

static inline struct client *client_of(struct connection *connection)
{
    return CONTAINER_OF(connection, struct client, connection);
}

#endif
