/* One request and its reply, from libmicrohttpd's callbacks to the API and back.
 *
 * Three states describe a request. Its `stage` says what the next callback must do. Its
 * connection's `phase` says which deadline applies, and follows from the stage by one table in
 * exchange.c. Its job's `state` belongs to the search pool, and means something in two stages only.
 *
 *   stage      phase      job                          the request
 *   IDLE       IDLE                                    has not begun
 *   HEAD       RECEIVING                               has its first line
 *   BODY       RECEIVING                               has its headers
 *   TRY        SENDING                                 is tried on the worker, and may be too much
 *   SEARCH     SEARCHING  QUEUED or RUNNING            is the pool's; the connection is suspended
 *   SEARCHED   SENDING    DONE, REFUSED or CANCELLED   has come back through the worker's inbox
 *   REPLY      SENDING                                 has its reply queued
 *
 * The other phases are those that libmicrohttpd does not report: see net/connections.h. */
#ifndef FOURLINE_SERVER_EXCHANGE_H
#define FOURLINE_SERVER_EXCHANGE_H

#include "server/http/headers.h"
#include "server/shared.h"

/* What the peers of one worker share. */
struct worker_context {
    struct shared *shared;
    struct connections *connections;
    pthread_mutex_t inbox_lock;
    struct list inbox; /* of peers: new ones, and those whose search has ended */
    int wake;          /* an eventfd that is readable when there is news */
    struct calendar calendar;
    bool searches_closed; /* the drain is about to end, so no search may start */
    bool progressed;      /* set by each step of a request, and cleared by the worker */
};

enum stage {
    STAGE_IDLE,
    STAGE_HEAD,
    STAGE_BODY,
    STAGE_TRY,
    STAGE_SEARCH,
    STAGE_SEARCHED,
    STAGE_REPLY,
};

enum { METHOD_SIZE = 24, SHORT_TARGET_SIZE = 256, SHORT_BODY_SIZE = 256 };

struct exchange {
    enum stage stage;
    microseconds started;
    microseconds changed; /* when the stage last changed the phase */
    char method[METHOD_SIZE];
    struct buffer long_target; /* used when `short_target` is too small */
    struct headers headers;
    struct buffer body;
    struct call call; /* its request's body length counts what was thrown away too */
    bool client_left; /* while the search was queued or running */
    char retry_after[sizeof "-2147483648"];
};

/* All that the server holds for one connection, from accept() to close(). It owns whatever its
 * request allocates, because libmicrohttpd does not report the end of every request. */
struct peer {
    struct connection connection;
    struct worker_context *context;
    struct client client;       /* unless it is a proxy, and a request names another */
    bool is_proxy;              /* one that is trusted */
    unsigned hidden_routes;     /* the kinds that its port does not serve */
    struct MHD_Connection *mhd; /* NULL until libmicrohttpd has taken the socket */
    struct link arrival;        /* in the worker's inbox, and then among those on offer */
    struct job job;
    struct exchange exchange;
    char short_target[SHORT_TARGET_SIZE]; /* a copy, since libmicrohttpd decodes it in place */
    char short_body[SHORT_BODY_SIZE];     /* so that one board needs no allocation */
};

/* Puts the peer in its worker's inbox, from any thread. It cannot fail. */
void peer_post(struct peer *peer);

/* MHD_OPTION_URI_LOG_CALLBACK: the only place that sees the target before it is decoded. It returns
 * the peer, which is the `state` of the next two. */
void *exchange_begin(void *unused, const char *target, struct MHD_Connection *mhd);

/* The access handler: called with the headers, with each piece of the body, and then until there is
 * a reply. */
enum MHD_Result exchange_advance(void *unused, struct MHD_Connection *mhd, const char *url,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state);

/* MHD_OPTION_NOTIFY_COMPLETED: records and frees the request, however it ended. */
void exchange_end(void *unused, struct MHD_Connection *mhd, void **state,
                  enum MHD_RequestTerminationCode how);

/* For a peer that the pool has sent back. libmicrohttpd then calls the access handler again. */
void exchange_resume(struct peer *peer);

/* Frees what the peer's request holds, if there is one. */
void exchange_free(struct peer *peer);

#endif
