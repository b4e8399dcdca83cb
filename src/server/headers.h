/* What the server needs from a request's headers, and whether they frame its body plainly. */
#ifndef FOURLINE_SERVER_HEADERS_H
#define FOURLINE_SERVER_HEADERS_H

#include <microhttpd.h>
#include <stdbool.h>

#include "wire/reasons.h"

struct headers {
    enum reason framing_fault; /* REASON_COUNT, or why the end of the body is in doubt */
    const char *origin;        /* NULL when absent; lasts as long as the request */
    size_t content_length;     /* 0 when absent */
    bool expects_continue;
};

struct headers headers_read(struct MHD_Connection *connection, const char *http_version);

#endif
