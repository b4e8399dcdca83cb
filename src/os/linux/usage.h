/* Measures a running program and its descendants, from what /proc shows of their session. */
#ifndef FOURLINE_OS_LINUX_USAGE_H
#define FOURLINE_OS_LINUX_USAGE_H

#include <stdlib.h>
#include <sys/types.h>

#include "os/process.h"

struct process_usage session_usage(pid_t leader);

/* The process that a name in /proc stands for, or 0. */
static inline pid_t id_named(const char *name)
{
    return (pid_t)strtol(name, NULL, 10);
}

#endif
