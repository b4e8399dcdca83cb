#include "server/http/headers.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "lib/base/text.h"

struct scan {
    struct headers *headers;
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
    /* With a space behind the word, libmicrohttpd 0.9.75 would not read the body as chunks. */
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

static void read_request_id(struct headers *headers, struct span value)
{
    for (size_t i = 0; i < value.length; i++) {
        if (value.text[i] < '!' || value.text[i] > '~') {
            return;
        }
    }
    if (value.length > 0 && value.length <= REQUEST_ID_MAX) {
        headers->request_id = value.text;
        headers->request_id_length = value.length;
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
    } else if (equals(name, MHD_HTTP_HEADER_ORIGIN)) {
        headers->origin = value.text;
    } else if (equals(name, MHD_HTTP_HEADER_IF_NONE_MATCH)) {
        headers->if_none_match = value.text;
    } else if (equals(name, MHD_HTTP_HEADER_EXPECT)) {
        headers->expects_continue = equals(value, "100-continue");
    } else if (equals(name, "X-Request-Id")) {
        read_request_id(headers, value);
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
                  struct headers *headers)
{
    *headers = (struct headers){0};
    struct scan scan = {.headers = headers};
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, visit_header, &scan);
    if (headers->chunked && scan.has_length) {
        set_ambiguous(&scan, REASON_LENGTH_WITH_CHUNKS);
    } else if (headers->chunked && strcmp(http_version, MHD_HTTP_VERSION_1_0) == 0) {
        set_ambiguous(&scan, REASON_CHUNKS_IN_OLD_HTTP);
    }
}

#define SCHEME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789+-."
#define HOST_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789-._:[]"

static void drop_ending(char *text, const char *ending)
{
    size_t length = strlen(text);
    if (length > strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0) {
        text[length - strlen(ending)] = '\0';
    }
}

/* Stores the origin as a browser sends it: lower case, no closing slash, no default port. */
static bool add_origin(struct cors *cors, const char *text, size_t length)
{
    if (cors->count == CORS_ORIGINS_MAX || length >= CORS_ORIGIN_SIZE) {
        return false;
    }
    char *origin = cors->origins[cors->count++];
    for (size_t i = 0; i < length; i++) {
        origin[i] = (char)tolower((unsigned char)text[i]);
    }
    origin[length] = '\0';
    drop_ending(origin, "/");
    if (strncmp(origin, "https:", strlen("https:")) == 0) {
        drop_ending(origin, ":443");
    } else if (strncmp(origin, "http:", strlen("http:")) == 0) {
        drop_ending(origin, ":80");
    }

    size_t scheme_length = strspn(origin, SCHEME_LETTERS);
    if (scheme_length == 0 || strncmp(origin + scheme_length, "://", strlen("://")) != 0) {
        return strcmp(origin, "null") == 0; /* what a page opened from a file sends */
    }
    const char *host = origin + scheme_length + strlen("://");
    return host[0] != '\0' && host[strspn(host, HOST_LETTERS)] == '\0';
}

bool cors_parse(struct cors *cors, const char *list)
{
    static const char separators[] = ", ";
    cors->count = 0;
    if (strcmp(list, "*") == 0) {
        return true;
    }
    for (list += strspn(list, separators); *list != '\0'; list += strspn(list, separators)) {
        size_t length = strcspn(list, separators);
        if (!add_origin(cors, list, length)) {
            return false;
        }
        list += length;
    }
    return cors->count > 0;
}

static const char *allowed_origin(const struct cors *cors, const char *origin)
{
    if (cors->count == 0) {
        return "*";
    }
    for (int i = 0; origin != NULL && i < cors->count; i++) {
        if (strcmp(cors->origins[i], origin) == 0) {
            return cors->origins[i];
        }
    }
    return NULL;
}

void cors_add_headers(const struct cors *cors, const char *origin, bool has_request_id,
                      struct reply *reply)
{
    if (cors->count > 0) {
        reply_add_header(reply, "Vary", "Origin");
    }
    const char *allowed = allowed_origin(cors, origin);
    if (allowed == NULL) {
        return;
    }
    reply_add_header(reply, "Access-Control-Allow-Origin", allowed);
    if (reply->status >= 400 || has_request_id) {
        reply_add_header(reply, "Access-Control-Expose-Headers",
                         "Allow, Retry-After, X-Request-Id");
    }
}
