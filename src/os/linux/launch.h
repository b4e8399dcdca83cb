/* The steps by which process.c starts a program: spawn.c creates it in a session of its own, and
 * sandbox.c confines it between fork and exec. */
#ifndef FOURLINE_OS_LINUX_LAUNCH_H
#define FOURLINE_OS_LINUX_LAUNCH_H

#include <errno.h>
#include <unistd.h>

#include "os/files.h"
#include "os/process.h"

enum start_outcome spawn(pid_t *id, struct launch launch, const int streams[STANDARD_STREAMS]);

/* Returns a descriptor that holds the rules for a launch, or -1, as always in a build that has no
 * sandbox. */
int sandbox_make_rules(const struct launch *launch);

/* Confines the calling process for good. It makes only system calls, so it is safe after vfork. */
bool sandbox_enter(int rules, enum role role);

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
