#include "lib/api/routes.h"

#include "lib/api/endpoints/endpoints.h"
#include "lib/input/form.h"

static const struct methods read_only = {"GET, HEAD, OPTIONS", 3, {"GET", "HEAD", "OPTIONS"}};
static const struct methods send_only = {"POST, OPTIONS", 2, {"POST", "OPTIONS"}};
static const struct methods read_or_send = {
    "GET, HEAD, POST, OPTIONS", 4, {"POST", "GET", "HEAD", "OPTIONS"}};

enum { BODY_LIMIT = 64 * 1024, LIST_BODY_LIMIT = 2 * 1024 * 1024 };

const struct route routes[] = {
    {"/solve", &read_or_send, endpoint_solve, BODY_LIMIT, ROUTE_API},
    {"/solve/batch", &send_only, endpoint_batch, LIST_BODY_LIMIT, ROUTE_API},
    {"/analyze", &read_or_send, endpoint_analyze, BODY_LIMIT, ROUTE_API},
    {"/verify", &send_only, endpoint_verify, BODY_LIMIT, ROUTE_API},
    {"/puzzles", &read_only, endpoint_puzzles, BODY_LIMIT, ROUTE_API},
    {"/check", &read_or_send, endpoint_check, LIST_BODY_LIMIT, ROUTE_API},
    {"/stats", &read_only, endpoint_stats, BODY_LIMIT, ROUTE_API},
    {"/healthz", &read_only, endpoint_health, BODY_LIMIT, ROUTE_HEALTH},
    {"/metrics", &read_only, endpoint_metrics, BODY_LIMIT, ROUTE_METRICS},
    {"/openapi.yaml", &read_only, endpoint_file, BODY_LIMIT, ROUTE_API},
    {"/docs", &read_only, endpoint_docs, BODY_LIMIT, ROUTE_PAGE},
    {"/", &read_only, endpoint_file, BODY_LIMIT, ROUTE_PAGE},
    {"/web/{file}", &read_only, endpoint_file, BODY_LIMIT, ROUTE_PAGE},
};

/* A proxy may send the whole URL. */
static const char *skip_origin(const char *target)
{
    const char *scheme_end = target[0] == '/' ? NULL : strstr(target, "://");
    if (scheme_end == NULL) {
        return target;
    }
    const char *host = scheme_end + strlen("://");
    return host + strcspn(host, "/?");
}

bool target_path(const char *target, char path[TARGET_PATH_SIZE])
{
    const char *next = skip_origin(target);
    if (next == target && *next != '/') {
        return false;
    }
    size_t length = 0;
    path[length++] = '/';
    while (*next != '\0' && *next != '?') {
        char byte = form_take_byte(&next);
        if (byte == '\0' || length == TARGET_PATH_SIZE - 1) {
            return false;
        }
        if (byte != '/' || path[length - 1] != '/') {
            path[length++] = byte;
        }
    }
    if (length > 1 && path[length - 1] == '/') {
        length--;
    }
    path[length] = '\0';
    return true;
}

static bool matches(const char *pattern, const char *path)
{
    while (*pattern == *path && *pattern != '\0' && *pattern != '{') {
        pattern++;
        path++;
    }
    return *pattern == '{' || *pattern == *path;
}

const struct route *route_find(const char *target)
{
    char path[TARGET_PATH_SIZE];
    if (!target_path(target, path)) {
        return NULL;
    }
    for (int i = 0; i < ROUTE_COUNT; i++) {
        if (matches(routes[i].path, path)) {
            return &routes[i];
        }
    }
    return NULL;
}

bool route_allows(const struct route *route, const char *method)
{
    for (int i = 0; i < route->methods->count; i++) {
        if (strcmp(route->methods->names[i], method) == 0) {
            return true;
        }
    }
    return false;
}

size_t route_body_limit(const struct route *route)
{
    return route != NULL ? route->body_limit : BODY_LIMIT;
}
