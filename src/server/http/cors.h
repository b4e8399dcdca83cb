/* Which web origins may read the replies. */
#ifndef FOURLINE_SERVER_CORS_H
#define FOURLINE_SERVER_CORS_H

#include "lib/api/reply.h"

enum { CORS_ORIGINS_MAX = 32, CORS_ORIGIN_SIZE = 272 };

struct cors {
    int count; /* 0 allows every origin */
    char origins[CORS_ORIGINS_MAX][CORS_ORIGIN_SIZE];
};

/* Reads "*", or origins separated by commas. */
bool cors_parse(struct cors *cors, const char *list);

/* `origin` is the request's Origin header, or NULL. It is compared, never echoed. */
void cors_add_headers(const struct cors *cors, const char *origin, bool has_request_id,
                      struct reply *reply);

#endif
