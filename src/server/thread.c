#include "server/thread.h"

/* The default is too little on musl (128 KiB), and on glibc (8 MiB) it soon uses up a limit on
 * address space. */
enum { STACK_SIZE = 1024 * 1024 };

int thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error != 0) {
        return error;
    }
    error = pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (error == 0) {
        error = pthread_create(thread, &attributes, run, argument);
    }
    pthread_attr_destroy(&attributes);
    return error;
}
