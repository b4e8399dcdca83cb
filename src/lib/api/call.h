/* One request on its way through an endpoint. */
#ifndef FOURLINE_API_CALL_H
#define FOURLINE_API_CALL_H

#include "lib/api/lanes.h"
#include "lib/api/reply.h"
#include "lib/generate/puzzle_index.h"
#include "lib/input/request.h"

struct route;

struct embedded_file {
    const char *path; /* the URL path that it is served at */
    const char *content_type;
    const char *etag; /* from its checksum and length, with the quotes that HTTP wants */
    const unsigned char *bytes;
    size_t length;
};

/* The Content-Security-Policy of the page and the reference, but for who may frame them. */
#define PAGE_POLICY                                                                                \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "              \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors"

/* What all calls share. Every function and table in it must be safe to use from any thread. */
struct service {
    struct table *table;
    struct puzzle_index *puzzle_index;
    long max_nodes; /* the default and the ceiling for the work of a request */

    /* What only a server has. Each is NULL elsewhere. */
    const atomic_bool *stopping;
    const struct embedded_file *files; /* ends with an entry whose path is NULL */
    const char *content_policy;        /* of the files */
    void (*write_metrics)(const void *source, struct buffer *out);
    const void *metrics_source;
};

/* Builds the tables. False if memory runs out. Call service_free() either way. */
bool service_init(struct service *service);
void service_free(struct service *service);

struct request {
    const char *method;
    const char *target; /* path and query, undecoded */
    const char *body;   /* with a NUL after it; not read if its length is over the limit */
    size_t body_length;
    const char *if_none_match; /* the header, or NULL */
};

/* The caller sets `service`, `route`, `request` and `reply`, and leaves the rest as zeros. */
struct call {
    const struct service *service;
    const struct route *route; /* route_find() of the request's target */
    unsigned hidden_routes;    /* kinds of route that a 404 does not offer; usually 0 */
    struct request request;
    struct reply reply; /* fresh from reply_init() */

    /* These last from one try to the next. */
    enum lane lane;         /* where it runs, or must run next */
    bool is_long;           /* a try in the short lane would be wasted */
    bool is_diagnosis;      /* its last lane is LANE_CHECK */
    enum language language; /* of its sentences, once it has been read */

    /* What the server counts once the call has been answered. */
    struct work work;
    int failed_boards; /* of a batch */
    int stopped_searches;

    struct problem *problem;
    struct request_input *input; /* its options and boards, if its route takes any */
    const char *cache_control;   /* for a GET; left NULL when the reply depends only on the URL */
    uint64_t node_cost;          /* 0 unless its searches can be long */
    bool limited_by_lane;        /* the lane allows fewer nodes than the request does */
};

/* It is called once the request has been read, and returns whether the reply is complete. If not,
 * it has set the call's problem, or has deferred the call. */
typedef bool endpoint(struct call *call);

/* These lower the limit of `call->work` to what the lane allows. Call the second before searching
 * boards of that size. */
void call_limit_nodes(struct call *call, uint64_t node_cost);
void call_plan_search(struct call *call, int size, enum algorithm algorithm);

/* Whether the nodes and the reply have so far cost more than the lane allows. */
bool call_outgrew_lane(const struct call *call);

/* Gives the call up, for the next lane that may be enough. Returns false. */
bool call_defer(struct call *call);

/* Makes the problem its reply, in the language that it asks for. It need not have been read. */
void call_set_problem(struct call *call, const struct problem *problem);

/* Refuses a call whose search was stopped. Returns false. */
bool call_fail_search(struct call *call, struct board board, int steps_at_least);

/* Ends a reply whose buffer holds a JSON value. Returns true. */
bool call_finish_json(struct call *call);

#endif
