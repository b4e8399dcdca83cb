/* What the server needs from a request's headers, whether they can be read in only one way, and
 * which web origins may read the reply. */
#ifndef FOURLINE_SERVER_HEADERS_H
#define FOURLINE_SERVER_HEADERS_H

#include <microhttpd.h>
#include <stdbool.h>

#include "lib/api/reply.h"
#include "lib/problem/reasons.h"

enum { REQUEST_ID_MAX = 128 };

/* The strings are NULL when absent, and last until the reply has been queued. */
struct headers {
    bool ambiguous;
    enum reason ambiguity;
    const char *origin;
    const char *if_none_match;
    const char *content_encoding; /* only one that may change the body */
    const char *request_id;       /* only a valid one; white space may follow its length */
    size_t request_id_length;
    size_t content_length; /* 0 when absent */
    bool surely_encoded;   /* `content_encoding` is one of HTTP's own codings */
    bool chunked;
    bool expects_continue;
};

void headers_read(struct MHD_Connection *connection, const char *http_version,
                  struct headers *headers);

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
