/* Turns a launch into a call of CreateProcess(), for process.c. */
#ifndef FOURLINE_OS_WINDOWS_SPAWN_H
#define FOURLINE_OS_WINDOWS_SPAWN_H

#include "os/windows/sandbox.h"

enum { STANDARD_STREAMS = 3 };

static inline bool is_student(enum role role)
{
    return role == ROLE_INTERPRETER || role == ROLE_PROGRAM;
}

/* The program starts suspended, so that it can be put in a job before it starts anything. It
 * inherits the three streams, which must be inheritable, and no other handle. */
enum start_outcome spawn_suspended(struct launch launch, HANDLE streams[STANDARD_STREAMS],
                                   struct sandbox *sandbox, PROCESS_INFORMATION *started);

#endif
