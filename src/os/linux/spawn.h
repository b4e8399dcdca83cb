/* Starts one program for process.c: in a session of its own, and in the sandbox if it is to be. */
#ifndef FOURLINE_OS_LINUX_SPAWN_H
#define FOURLINE_OS_LINUX_SPAWN_H

#include <errno.h>
#include <unistd.h>

#include "os/process.h"

enum { READ_END, WRITE_END };
enum { STANDARD_STREAMS = 3 };

enum start_outcome spawn(pid_t *id, struct launch launch, const int streams[STANDARD_STREAMS]);

static inline void close_if_open(int *descriptor)
{
    if (*descriptor >= 0) {
        int error = errno;
        close(*descriptor);
        errno = error;
        *descriptor = -1;
    }
}

#endif
