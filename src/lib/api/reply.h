/* A reply, ready to be sent: a status, a few headers and a body. */
#ifndef FOURLINE_API_REPLY_H
#define FOURLINE_API_REPLY_H

#include "lib/problem/problem.h"

enum { REPLY_HEADERS_MAX = 14 };

/* Both strings outlive the reply. A value that comes from the client must have been checked. */
struct header {
    const char *name;
    const char *value;
};

struct reply {
    unsigned status;
    struct header headers[REPLY_HEADERS_MAX];
    int header_count;
    const char *body; /* in `buffer`, or constant */
    size_t body_length;
    const char *code; /* of the problem that it holds, or NULL */
    struct buffer buffer;
};

/* Starts an empty 200 whose buffer is charged to `budget`, which may be NULL. */
void reply_init(struct reply *reply, struct budget *budget);

/* Frees what it holds, and starts it again. */
void reply_clear(struct reply *reply);

void reply_add_header(struct reply *reply, const char *name, const char *value);

/* NULL if it has none of that name. */
struct header *reply_find_header(struct reply *reply, const char *name);

/* Makes the buffer's contents the body, or the reply a 500 or 503 if the buffer has failed. */
void reply_finish(struct reply *reply, const char *content_type);

/* Replaces whatever the reply held. Cannot fail. */
void reply_set_problem(struct reply *reply, const struct problem *problem, enum language language);

/* The same for REASON_OUT_OF_MEMORY and REASON_BUFFERS_FULL, in English, without allocating. */
void reply_set_fixed_problem(struct reply *reply, enum reason reason);

/* Whether it refuses the request's encoding, its JSON, a board or a field. */
bool reply_says_unreadable(const struct reply *reply);

void reply_free(struct reply *reply);

#endif
