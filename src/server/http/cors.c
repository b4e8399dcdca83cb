#include "server/http/cors.h"

#include <ctype.h>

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
