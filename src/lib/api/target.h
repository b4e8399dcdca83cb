/* Takes a request target apart. It arrives undecoded, so that %00 cannot cut it short. */
#ifndef FOURLINE_API_TARGET_H
#define FOURLINE_API_TARGET_H

#include <stdbool.h>
#include <stddef.h>

enum { TARGET_PATH_SIZE = 64 }; /* longer than any route */

struct parameter {
    const char *name;
    const char *value; /* NULL when there is no '=' */
};

/* Decodes the path, less any doubled or trailing slash. False if it could not be a route's. */
bool target_path(const char *target, char path[TARGET_PATH_SIZE]);

/* What follows the '?', or "". */
const char *target_query(const char *target);

/* Cuts the first parameter off a writable query and decodes it in place. Returns false, with the
 * name still set, if either half is not percent-encoded UTF-8. */
bool target_take_parameter(char **query, struct parameter *parameter);

#endif
