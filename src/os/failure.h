/* Why a program cannot go on: the one line that it prints before it exits. */
#ifndef FOURLINE_OS_FAILURE_H
#define FOURLINE_OS_FAILURE_H

#include <stdbool.h>

struct failure {
    char message[400];
};

/* Both return false, so that a caller can fail in one statement. */
bool failure_set(struct failure *failure, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* "cannot ACTION: " and the system's words for `error_number`. */
bool failure_set_system(struct failure *failure, const char *action, int error_number);

#endif
