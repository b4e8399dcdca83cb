/* The route table: the one list of what the service answers. */
#ifndef FOURLINE_API_ROUTES_H
#define FOURLINE_API_ROUTES_H

#include "lib/api/call.h"

enum { ROUTE_COUNT = 13, METHODS_MAX = 4 };

struct methods {
    const char *header; /* as Allow lists them */
    int count;
    const char *names[METHODS_MAX];
};

/* A server may hide some kinds, on one port or on all. */
enum route_kind { ROUTE_API = 1, ROUTE_PAGE = 2, ROUTE_HEALTH = 4, ROUTE_METRICS = 8 };

struct route {
    const char *path; /* as openapi.yaml spells it; a last step in braces matches any name */
    const struct methods *methods;
    endpoint *answer;
    enum route_kind kind;
    enum body_shape shape;
    enum option_user user; /* 0 if it ignores the query and the body */
    int items_max;         /* of the list in its body, if it takes one */
};

extern const struct route routes[ROUTE_COUNT];

enum { TARGET_PATH_SIZE = 64 }; /* longer than any route */

/* Decodes the path, without any doubled or trailing slash. False if it could not be a route's. A
 * target arrives undecoded, so that %00 cannot cut it short. */
bool target_path(const char *target, char path[TARGET_PATH_SIZE]);

/* NULL when no route matches. */
const struct route *route_find(const char *target);

/* Takes NULL too. */
size_t route_body_limit(const struct route *route);

#endif
