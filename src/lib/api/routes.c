#include "lib/api/routes.h"

#include "lib/api/endpoints/endpoints.h"
#include "lib/check/report.h"
#include "lib/input/form.h"

static const struct methods read_only = {"GET, HEAD, OPTIONS", 3, {"GET", "HEAD", "OPTIONS"}};
static const struct methods send_only = {"POST, OPTIONS", 2, {"POST", "OPTIONS"}};
static const struct methods read_or_send = {
    "GET, HEAD, POST, OPTIONS", 4, {"POST", "GET", "HEAD", "OPTIONS"}};

enum { BODY_LIMIT = 64 * 1024, LIST_BODY_LIMIT = 2 * 1024 * 1024, BATCH_MAX = 10000 };

const struct route routes[] = {
    {"/solve", &read_or_send, endpoint_solve, ROUTE_API, BODY_BOARD, FOR_SOLVE, 0},
    {"/solve/batch", &send_only, endpoint_batch, ROUTE_API, BODY_BOARDS, FOR_BATCH, BATCH_MAX},
    {"/analyze", &read_or_send, endpoint_analyze, ROUTE_API, BODY_BOARD, FOR_ANALYZE, 0},
    {"/verify", &send_only, endpoint_verify, ROUTE_API, BODY_OBJECT, FOR_VERIFY, 0},
    {"/puzzles", &read_only, endpoint_puzzles, ROUTE_API, BODY_NONE, FOR_PUZZLES, 0},
    {"/check", &read_or_send, endpoint_check, ROUTE_API, BODY_RESULTS, FOR_OTHERS,
     REPORT_RESULTS_MAX},
    {"/stats", &read_only, endpoint_stats, ROUTE_API, BODY_NONE, FOR_OTHERS, 0},
    {"/healthz", &read_only, endpoint_health, .kind = ROUTE_HEALTH},
    {"/metrics", &read_only, endpoint_metrics, .kind = ROUTE_METRICS},
    {"/openapi.yaml", &read_only, endpoint_file, .kind = ROUTE_API},
    {"/docs", &read_only, endpoint_docs, .kind = ROUTE_PAGE},
    {"/", &read_only, endpoint_file, .kind = ROUTE_PAGE},
    {"/web/{file}", &read_only, endpoint_file, .kind = ROUTE_PAGE},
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
        char byte = (char)(*next == '%' ? form_take_byte(&next) : *next++);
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

size_t route_body_limit(const struct route *route)
{
    return route != NULL && route->items_max > 0 ? LIST_BODY_LIMIT : BODY_LIMIT;
}
