#include "server/file_limit.h"

#include <sys/param.h>
#include <sys/resource.h>

enum {
    WORKER_FILES = 4, /* its inbox, libmicrohttpd's two, and the copy of a socket that lingers */
    OTHER_FILES = 16, /* standard streams, listeners, signals */
    OVER_LIMIT_MAX = 256,
};

/* Raises the soft limit towards `wanted`, and returns how much of that may be opened. */
static long claim_files(long wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return 0;
    }
    if (limit.rlim_cur >= (rlim_t)wanted) {
        return wanted;
    }
    struct rlimit raised = limit;
    raised.rlim_cur = limit.rlim_max < (rlim_t)wanted ? limit.rlim_max : (rlim_t)wanted;
    return (long)(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur);
}

bool file_limit_fit(long wanted_connections, int workers, struct capacity *capacity,
                    struct failure *failure)
{
    long reserved = OTHER_FILES + (long)workers * WORKER_FILES;
    long files = claim_files(reserved + wanted_connections + OVER_LIMIT_MAX);
    long sockets = files - reserved;
    if (sockets < 2) {
        return failure_set(failure, "the file limit is %ld; expected at least %ld for --workers %d",
                           files, reserved + 2, workers);
    }
    long over_limit = MIN(OVER_LIMIT_MAX, sockets / 8 + 1);
    capacity->sockets = (int)sockets;
    capacity->connections = (int)MIN(wanted_connections, sockets - over_limit);
    return true;
}
