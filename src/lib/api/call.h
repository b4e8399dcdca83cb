/* One request on its way through an endpoint. */
#ifndef FOURLINE_API_CALL_H
#define FOURLINE_API_CALL_H

#include "lib/api/body.h"
#include "lib/api/decode.h"
#include "lib/api/reply.h"
#include "lib/generate/catalog.h"

struct route;

struct embedded_file {
    const char *path; /* the URL path that it is served at */
    const char *content_type;
    const char *etag; /* from its checksum and length, with the quotes that HTTP wants */
    const unsigned char *bytes;
    size_t length;
};

/* What all calls share. Every function and table in it must be safe to use from any thread. */
struct service {
    struct table *table;
    struct catalog *catalog;
    long max_nodes; /* the default and the ceiling for the work of a request */

    /* What only a server has. Each is NULL elsewhere. */
    const atomic_bool *stopping;
    const struct embedded_file *files; /* ends with an entry whose path is NULL */
    void (*write_metrics)(const void *source, struct buffer *out);
    const void *metrics_source;
};

/* Builds the tables. False if memory runs out. Call service_free() either way. */
bool service_init(struct service *service);
void service_free(struct service *service);

struct request {
    const char *method;
    const char *target; /* path and query, undecoded */
    const char *body;   /* with a NUL behind it; not read if its length is over the limit */
    size_t body_length;
    const char *if_none_match; /* the header, or NULL */
};

/* The caller fills in the first four, and leaves the rest as zeros. */
struct call {
    const struct service *service;
    const struct route *route; /* route_find() of the request's target */
    struct request request;
    struct reply reply; /* fresh from reply_init() */

    /* What the server counts once the call has been answered. */
    struct work work;
    int failed_boards; /* of a batch */
    int stopped_searches;

    struct problem *problem;
    const char *cache_control; /* for a GET; left NULL when the reply depends only on the URL */
    bool on_search_thread;
    bool on_trial; /* the work is limited to what a serving thread can spare */
    bool deferred;
    struct body body;
    struct buffer query;
};

/* Answers the call and returns true, or sets its problem and returns false. */
typedef bool endpoint(struct call *call);

/* Gives the call up, to be made afresh on a search thread. Returns false, with no problem set. */
bool call_defer(struct call *call);

/* Sets the limit of `call->work` from the field `max_nodes`, for boards of this size. */
bool call_limit_work(struct call *call, const struct field *max_nodes, int size);

/* For a search or a drawing that was stopped: defers the call if it was only on trial, and else
 * sets its problem. They return false. */
bool call_fail_search(struct call *call, struct board board, int steps_at_least);
bool call_fail_drawing(struct call *call);

/* Ends a reply whose buffer holds a JSON value. Returns true. */
bool call_finish_json(struct call *call);

#endif
