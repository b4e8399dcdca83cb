/* Fits the number of connections to the limit on open files. */
#ifndef FOURLINE_SERVER_FILE_LIMIT_H
#define FOURLINE_SERVER_FILE_LIMIT_H

#include "os/failure.h"

struct capacity {
    int connections; /* those that are served */
    int sockets;     /* those, and the ones past the limit that are held long enough to get a 503 */
};

/* Raises the soft limit as far as is needed and allowed. */
bool file_limit_fit(long wanted_connections, int workers, struct capacity *capacity,
                    struct failure *failure);

#endif
