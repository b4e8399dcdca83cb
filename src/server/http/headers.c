#include "server/http/headers.h"

#include <string.h>
#include <strings.h>

#include "lib/base/text.h"

struct scan {
    struct headers *headers;
    const struct proxies *proxies;
    bool has_host;
    bool has_length;
};

/* libmicrohttpd 0.9.75 leaves white space at the end of a value. The length does not count it. */
struct span {
    const char *text;
    size_t length;
};

static inline bool equals(struct span span, const char *word)
{
    return span.length == strlen(word) && strncasecmp(span.text, word, span.length) == 0;
}

/* libmicrohttpd 0.9.75 accepts most of these faults. A proxy in front might read such a request
 * another way, and so let one request be smuggled inside another. */
static void set_ambiguous(struct scan *scan, enum reason reason)
{
    scan->headers->ambiguous = true;
    scan->headers->ambiguity = reason;
}

static void read_length(struct scan *scan, struct span value)
{
    long length = 0;
    if (!text_to_number(value.text, &length)) {
        set_ambiguous(scan, REASON_BAD_LENGTH);
    } else if (scan->has_length && (size_t)length != scan->headers->content_length) {
        set_ambiguous(scan, REASON_CONFLICTING_LENGTHS);
    }
    scan->has_length = true;
    scan->headers->content_length = (size_t)length;
}

static void read_transfer_encoding(struct scan *scan, struct span value)
{
    /* With a space after the word, libmicrohttpd 0.9.75 would not read the body as chunks. */
    if (scan->headers->chunked || strcasecmp(value.text, "chunked") != 0) {
        set_ambiguous(scan, REASON_BAD_TRANSFER_ENCODING);
    }
    scan->headers->chunked = true;
}

/* `words` ends with NULL. */
static bool mentions_any(struct span value, const char *const *words)
{
    for (; *words != NULL; words++) {
        if (strcasestr(value.text, *words) != NULL) {
            return true;
        }
    }
    return false;
}

/* Some clients put a character set or another label here by mistake, and their bodies are plain. So
 * only the codings that HTTP has are taken at their word. */
static void read_content_encoding(struct headers *headers, struct span value)
{
    static const char *const codings[] = {"aes128gcm", "br",  "compress", "dcb",  "dcz",
                                          "deflate",   "exi", "gzip",     "zstd", NULL};
    static const char *const plain_labels[] = {"identity", "none", "utf", "iso-", "ascii", NULL};
    if (headers->surely_encoded || value.length == 0) {
        return;
    }
    headers->surely_encoded = mentions_any(value, codings);
    if (headers->surely_encoded || !mentions_any(value, plain_labels)) {
        headers->content_encoding = value.text;
    }
}

/* Whether the value is not empty, and has only ASCII characters from `lowest` up. */
static bool is_printable(struct span value, char lowest)
{
    for (size_t i = 0; i < value.length; i++) {
        if (value.text[i] < lowest || value.text[i] > '~') {
            return false;
        }
    }
    return value.length > 0;
}

static void read_request_id(struct headers *headers, struct span value)
{
    if (value.length <= REQUEST_ID_MAX && is_printable(value, '!')) {
        *(char *)mempcpy(headers->request_id, value.text, value.length) = '\0';
    }
}

/* W3C Trace Context: VERSION-TRACE-PARENT-FLAGS in lower-case hex. Neither id may be all zeros, and
 * only a version after 00 may add more fields. */
static void read_traceparent(struct headers *headers, struct span value)
{
    static const char form[] = "00-00000000000000000000000000000000-0000000000000000-00";
    enum { TRACE = 3, PARENT = 36, PARENT_LENGTH = 16, LENGTH = sizeof form - 1 };
    const char *text = value.text;
    bool valid = value.length == LENGTH ||
                 (value.length > LENGTH && text[LENGTH] == '-' && strncmp(text, "00", 2) != 0);
    for (size_t i = 0; valid && i < LENGTH; i++) {
        bool is_hex = (text[i] >= '0' && text[i] <= '9') || (text[i] >= 'a' && text[i] <= 'f');
        valid = form[i] == '-' ? text[i] == '-' : is_hex;
    }
    if (valid && strncmp(text, "ff", 2) != 0 && strspn(text + TRACE, "0") < TRACE_ID_LENGTH &&
        strspn(text + PARENT, "0") < PARENT_LENGTH) {
        memcpy(headers->trace_id, text + TRACE, TRACE_ID_LENGTH);
    }
}

/* libmicrohttpd 0.9.75 joins a folded line to the header's name, and not to its value. A hyphen at
 * the join means that this is simply another header, such as Content-Length-Hint. */
static bool is_folded(struct span name, const char *header)
{
    size_t length = strlen(header);
    return name.length > length && strncasecmp(name.text, header, length) == 0 &&
           name.text[length] != '-';
}

static void read_header(struct scan *scan, struct span name, struct span value)
{
    struct headers *headers = scan->headers;
    if (equals(name, MHD_HTTP_HEADER_HOST)) {
        if (scan->has_host) {
            set_ambiguous(scan, REASON_REPEATED_HOST);
        }
        scan->has_host = true;
    } else if (equals(name, MHD_HTTP_HEADER_CONTENT_LENGTH)) {
        read_length(scan, value);
    } else if (equals(name, MHD_HTTP_HEADER_TRANSFER_ENCODING)) {
        read_transfer_encoding(scan, value);
    } else if (equals(name, MHD_HTTP_HEADER_CONTENT_ENCODING)) {
        read_content_encoding(headers, value);
    } else if (equals(name, MHD_HTTP_HEADER_CONTENT_TYPE)) {
        headers->multipart = strncasecmp(value.text, "multipart/", strlen("multipart/")) == 0;
    } else if (equals(name, MHD_HTTP_HEADER_ORIGIN)) {
        headers->origin = value.text;
    } else if (equals(name, MHD_HTTP_HEADER_IF_NONE_MATCH)) {
        headers->if_none_match = value.text;
    } else if (equals(name, MHD_HTTP_HEADER_EXPECT)) {
        headers->expects_continue = equals(value, "100-continue");
    } else if (equals(name, "X-Request-Id")) {
        read_request_id(headers, value);
    } else if (equals(name, "traceparent")) {
        read_traceparent(headers, value);
    } else if (equals(name, "Access-Control-Request-Headers")) {
        headers->asked_headers = is_printable(value, ' ') ? value.text : NULL;
    } else if (equals(name, "X-Forwarded-For") && scan->proxies != NULL) {
        client_read_forwarded(&headers->forwarded, value.text, scan->proxies);
    } else if (strpbrk(name.text, " \t\r") != NULL) {
        set_ambiguous(scan, REASON_BAD_HEADER_NAME);
    } else if (is_folded(name, MHD_HTTP_HEADER_CONTENT_LENGTH) ||
               is_folded(name, MHD_HTTP_HEADER_TRANSFER_ENCODING)) {
        set_ambiguous(scan, REASON_FOLDED_HEADER);
    }
}

static enum MHD_Result visit_header(void *scan, enum MHD_ValueKind kind, const char *name,
                                    size_t name_length, const char *text, size_t length)
{
    (void)kind;
    struct span value = {text != NULL ? text : "", length};
    while (value.length > 0 &&
           (value.text[value.length - 1] == ' ' || value.text[value.length - 1] == '\t')) {
        value.length--;
    }
    read_header(scan, (struct span){name, name_length}, value);
    if (memchr(value.text, '\r', value.length) != NULL) {
        set_ambiguous(scan, REASON_CARRIAGE_RETURN);
    }
    return MHD_YES;
}

void headers_read(struct MHD_Connection *connection, const char *http_version,
                  const struct proxies *proxies, struct headers *headers)
{
    struct scan scan = {.headers = headers, .proxies = proxies};
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, visit_header, &scan);
    if (headers->chunked && scan.has_length) {
        set_ambiguous(&scan, REASON_LENGTH_WITH_CHUNKS);
    } else if (headers->chunked && strcmp(http_version, MHD_HTTP_VERSION_1_0) == 0) {
        set_ambiguous(&scan, REASON_CHUNKS_IN_OLD_HTTP);
    }
}
