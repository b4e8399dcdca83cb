#include "server/http/origins.h"

#include <ctype.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789-._"

static void drop_ending(char *text, const char *ending)
{
    size_t length = strlen(text);
    if (length > strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0) {
        text[length - strlen(ending)] = '\0';
    }
}

/* Returns the copy, or "" if there is no room. */
static char *add_normalized(struct origins *origins, const char *text, size_t length)
{
    if (origins->count == ORIGINS_MAX || length >= ORIGIN_SIZE) {
        return "";
    }
    char *origin = origins->each[origins->count++];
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
    return origin;
}

/* Returns the host of SCHEME://HOST[:PORT], or NULL for any other text. The port may be a star. So
 * may all or part of the host's first label, as in *.example.com or pr-*.example.com. Two
 * labels must follow a partial one, or the typo *example.com would cover other domains. */
static const char *host_of(const char *origin)
{
    size_t scheme_length = strspn(origin, NAME_LETTERS "+");
    if (scheme_length == 0 || strncmp(origin + scheme_length, "://", strlen("://")) != 0) {
        return NULL;
    }
    const char *host = origin + scheme_length + strlen("://");
    const char *end = host + strspn(host, NAME_LETTERS);
    if (*host == '[' && host[1 + strspn(host + 1, NAME_LETTERS ":")] == ']') {
        end = strchr(host, ']') + 1;
    } else if (*end == '*' && memchr(host, '.', (size_t)(end - host)) == NULL) {
        const char *dot = strchr(end, '.');
        bool has_domain = dot == host + 1 || (dot != NULL && dot != strrchr(end, '.'));
        end += has_domain ? 1 + strspn(end + 1, NAME_LETTERS) : 0;
    }
    size_t digits = *end == ':' ? strspn(end + 1, "0123456789") : 0;
    bool ends_well = *end == '\0' || strcmp(end, ":*") == 0 || (digits > 0 && !end[1 + digits]);
    return end > host && ends_well ? host : NULL;
}

/* A page that was opened from a file has the origin "null". */
bool origins_add_caller(struct origins *origins, const char *text, size_t length)
{
    const char *origin = add_normalized(origins, text, length);
    return strcmp(origin, "*") == 0 || strcmp(origin, "null") == 0 || host_of(origin) != NULL;
}

/* The browser matches these itself. It knows no IPv6 address, and no star inside a label. */
bool origins_add_framer(struct origins *origins, const char *text, size_t length)
{
    char *origin = add_normalized(origins, text, length);
    if (strcmp(origin, "self") == 0) {
        memcpy(origin, "'self'", sizeof "'self'");
    }
    const char *host = host_of(origin);
    if (host == NULL) {
        return strcmp(origin, "*") == 0 || strcmp(origin, "'self'") == 0;
    }
    char stop = host[strspn(host, NAME_LETTERS)];
    return strncmp(host, "*.", 2) == 0 || (stop != '*' && stop != '[');
}

/* A star in the host stands for one or more letters of a name, dots included, and so never for a
 * colon or a slash. As the port, it stands for any port or none. The origin must be valid. */
static bool matches(const char *pattern, const char *origin)
{
    while (*pattern == *origin && *pattern != '\0') {
        pattern++;
        origin++;
    }
    if (*pattern != '*') {
        return *origin == '\0' && (*pattern == '\0' || strcmp(pattern, ":*") == 0);
    }
    for (size_t letters = strspn(origin, NAME_LETTERS); letters > 0; letters--) {
        if (matches(pattern + 1, origin + letters)) {
            return true;
        }
    }
    return false;
}

/* Returns the value of Access-Control-Allow-Origin, or NULL. Only an origin that is listed in full
 * may send credentials: a pattern may cover other people's sites, and any site can be "null". */
static const char *allow(const struct origins *callers, const char *origin, bool *credentials)
{
    bool is_site = origin != NULL && host_of(origin) != NULL && strchr(origin, '*') == NULL;
    const char *allowed = NULL;
    for (int i = 0; i < callers->count; i++) {
        const char *listed = callers->each[i];
        if (listed[0] == '*') {
            allowed = listed;
        } else if (origin != NULL && strchr(listed, '*') == NULL && strcmp(listed, origin) == 0) {
            *credentials = is_site;
            return listed;
        } else if (is_site && matches(listed, origin)) {
            allowed = origin;
        }
    }
    return allowed;
}

void cors_add_headers(const struct origins *callers, const char *origin, const char *asked_headers,
                      bool has_request_id, struct reply *reply)
{
    bool credentials = false;
    const char *allowed = "*";
    if (callers->count > 1 || callers->each[0][0] != '*') {
        reply_add_header(reply, "Vary", "Origin");
        allowed = allow(callers, origin, &credentials);
    }
    if (allowed == NULL) {
        return;
    }
    reply_add_header(reply, "Access-Control-Allow-Origin", allowed);
    if (reply->status >= 400 || has_request_id) {
        reply_add_header(reply, "Access-Control-Expose-Headers",
                         "Allow, Retry-After, X-Request-Id");
    }
    if (credentials) {
        reply_add_header(reply, "Access-Control-Allow-Credentials", "true");
        /* With credentials, a browser takes the preflight's * for the name of a header. */
        struct header *names = reply_find_header(reply, "Access-Control-Allow-Headers");
        if (names != NULL && asked_headers != NULL) {
            names->value = asked_headers;
        }
    }
}
