#include "os/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool failure_set(struct failure *failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    return false;
}

bool failure_set_system(struct failure *failure, const char *action, int error_number)
{
    return failure_set(failure, "cannot %s: %s", action, strerror(error_number));
}
