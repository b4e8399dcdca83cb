/* Starts the server's threads. */
#ifndef FOURLINE_SERVER_THREAD_H
#define FOURLINE_SERVER_THREAD_H

#include <pthread.h>

/* Returns 0 or an error number. */
int thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);

#endif
