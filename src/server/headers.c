#include "server/headers.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

/* libmicrohttpd 0.9.75 accepts most of these faults. A proxy in front might read such a request
 * another way, and so let one request be smuggled inside another. */
struct scan {
    struct headers headers;
    bool has_length;
    bool has_encoding;
};

static void read_length(struct scan *scan, const char *value)
{
    long length = 0;
    if (!text_to_number(value, &length)) {
        scan->headers.framing_fault = REASON_BAD_LENGTH;
    } else if (scan->has_length && (size_t)length != scan->headers.content_length) {
        scan->headers.framing_fault = REASON_CONFLICTING_LENGTHS;
    }
    scan->has_length = true;
    scan->headers.content_length = (size_t)length;
}

static void read_encoding(struct scan *scan, const char *value)
{
    if (scan->has_encoding || strcasecmp(value, "chunked") != 0) {
        scan->headers.framing_fault = REASON_BAD_TRANSFER_ENCODING;
    }
    scan->has_encoding = true;
}

static bool starts_with(const char *name, const char *start)
{
    return strncasecmp(name, start, strlen(start)) == 0;
}

static enum MHD_Result read_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value)
{
    (void)kind;
    struct scan *scan = context;
    if (value == NULL) {
        value = "";
    }
    if (strcasecmp(name, MHD_HTTP_HEADER_CONTENT_LENGTH) == 0) {
        read_length(scan, value);
    } else if (strcasecmp(name, MHD_HTTP_HEADER_TRANSFER_ENCODING) == 0) {
        read_encoding(scan, value);
    } else if (strcasecmp(name, MHD_HTTP_HEADER_ORIGIN) == 0) {
        scan->headers.origin = value;
    } else if (strcasecmp(name, MHD_HTTP_HEADER_EXPECT) == 0) {
        scan->headers.expects_continue = strcasecmp(value, "100-continue") == 0;
    } else if (strpbrk(name, " \t\r") != NULL) {
        scan->headers.framing_fault = REASON_BAD_HEADER_NAME;
    } else if (starts_with(name, MHD_HTTP_HEADER_CONTENT_LENGTH) ||
               starts_with(name, MHD_HTTP_HEADER_TRANSFER_ENCODING)) {
        /* libmicrohttpd 0.9.75 joins a folded line to the name, and not to the value. */
        scan->headers.framing_fault = REASON_FOLDED_HEADER;
    }
    if (strchr(value, '\r') != NULL) {
        scan->headers.framing_fault = REASON_CARRIAGE_RETURN;
    }
    return MHD_YES;
}

struct headers headers_read(struct MHD_Connection *connection, const char *http_version)
{
    struct scan scan = {.headers.framing_fault = REASON_COUNT};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, read_header, &scan);
    if (scan.has_encoding && scan.has_length) {
        scan.headers.framing_fault = REASON_LENGTH_WITH_CHUNKS;
    } else if (scan.has_encoding && strcmp(http_version, MHD_HTTP_VERSION_1_0) == 0) {
        scan.headers.framing_fault = REASON_CHUNKS_IN_OLD_HTTP;
    }
    return scan.headers;
}
