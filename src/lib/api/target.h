/* Takes a request target apart. It arrives undecoded, so that %00 cannot cut it short. */
#ifndef FOURLINE_API_TARGET_H
#define FOURLINE_API_TARGET_H

#include <stdbool.h>
#include <stddef.h>

enum { TARGET_PATH_SIZE = 64 }; /* longer than any route */

/* Decodes the path, less any doubled or trailing slash. False if it could not be a route's. */
bool target_path(const char *target, char path[TARGET_PATH_SIZE]);

/* What follows the '?', or "". */
const char *target_query(const char *target);

#endif
