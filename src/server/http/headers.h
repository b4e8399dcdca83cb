/* What the server needs from a request's headers, and whether they can be read in only one way. */
#ifndef FOURLINE_SERVER_HEADERS_H
#define FOURLINE_SERVER_HEADERS_H

#include <microhttpd.h>
#include <stdbool.h>

#include "lib/problem/problem.h"
#include "server/net/client.h"

enum { REQUEST_ID_MAX = 128, TRACE_ID_LENGTH = 32 };

/* Starts as all zeros. The pointers are NULL when absent, and last until the reply has been queued.
 * The rest are copies, which last until the request is logged. */
struct headers {
    bool ambiguous;
    enum reason ambiguity;
    const char *origin;
    const char *asked_headers; /* of a preflight */
    const char *if_none_match;
    const char *content_encoding;        /* only one that may change the body */
    char request_id[REQUEST_ID_MAX + 1]; /* these three are empty unless valid */
    char trace_id[TRACE_ID_LENGTH + 1];
    struct client forwarded;
    size_t content_length; /* 0 when absent */
    bool surely_encoded;   /* `content_encoding` is one of HTTP's own codings */
    bool multipart;
    bool chunked;
    bool expects_continue;
};

/* `proxies` is NULL unless the request comes from one of them. */
void headers_read(struct MHD_Connection *connection, const char *http_version,
                  const struct proxies *proxies, struct headers *headers);

#endif
