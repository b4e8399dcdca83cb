/* Which other web sites a browser lets use this one: who may read its replies (CORS), and who may
 * put its page in a frame. */
#ifndef FOURLINE_SERVER_ORIGINS_H
#define FOURLINE_SERVER_ORIGINS_H

#include "lib/api/reply.h"

enum { ORIGINS_MAX = 32, ORIGIN_SIZE = 272 };

/* Each is as a browser sends it: lower case, with no closing slash and no default port. */
struct origins {
    int count;
    char each[ORIGINS_MAX][ORIGIN_SIZE];
};

/* These add one origin or pattern. False if it is not valid for that use, or is one too many. */
bool origins_add_caller(struct origins *origins, const char *text, size_t length);
bool origins_add_framer(struct origins *origins, const char *text, size_t length);

/* `origin` and `asked_headers` are the request's Origin and Access-Control-Request-Headers, or
 * NULL. They must last as long as the reply's headers. */
void cors_add_headers(const struct origins *callers, const char *origin, const char *asked_headers,
                      bool has_request_id, struct reply *reply);

#endif
