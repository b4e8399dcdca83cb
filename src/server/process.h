/* What the server asks of its own process: signals, memory, open files and threads. */
#ifndef FOURLINE_SERVER_PROCESS_H
#define FOURLINE_SERVER_PROCESS_H

#include <pthread.h>

#include "os/failure.h"

/* The first SIGTERM, SIGINT or SIGHUP asks for an orderly stop, and a SIGTERM or SIGINT after that
 * ends the process. Call this before any thread starts, so that all of them leave the signals to
 * the main thread. Returns a descriptor that is readable once one has come, or -1. */
int signals_watch(struct failure *failure);

/* Takes the first signal, arms the second, and returns the first one's name. */
const char *signals_accept_first(int watch);

/* Keeps the memory that the process holds close to the memory that it uses. Only glibc's malloc
 * needs this or the next. Call it before any thread starts. */
void allocator_configure(void);

/* Gives the free pages between small blocks back to the system. */
void allocator_trim(void);

/* Raises the limit on open files as far as is needed and allowed. Lowers `connections` to fit it,
 * and sets `sockets` to those plus the ones past the limit that are held for their 503. */
bool file_limit_fit(int workers, int *connections, int *sockets, struct failure *failure);

/* Returns 0 or an error number. */
int thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);

#endif
