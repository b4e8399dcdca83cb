/* Why a request failed, as RFC 9457 describes it. */
#ifndef FOURLINE_WIRE_PROBLEM_H
#define FOURLINE_WIRE_PROBLEM_H

#include <stdarg.h>

#include "base/buffer.h"

enum problem_code {
    PROBLEM_INVALID_JSON,
    PROBLEM_EMPTY_BODY,
    PROBLEM_BAD_REQUEST,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_BODY_TOO_LARGE,
    PROBLEM_INVALID_BOARD,
    PROBLEM_INVALID_FIELD,
    PROBLEM_TOO_MANY,
    PROBLEM_NO_SUCH_PUZZLE,
    PROBLEM_INTERNAL,
    PROBLEM_OVERLOADED,
};

enum { PROBLEM_POINTER_SIZE = 128, PROBLEM_DETAIL_SIZE = 400 };

/* Both strings are valid UTF-8: a user's text enters them only checked, or through text_quote(). */
struct problem {
    enum problem_code code;
    char pointer[PROBLEM_POINTER_SIZE]; /* empty when no field is at fault */
    char detail[PROBLEM_DETAIL_SIZE];
};

void problem_set_from_list(struct problem *problem, enum problem_code code, const char *format,
                           va_list arguments) __attribute__((format(printf, 3, 0)));

/* These return false, so that a caller can fail in one statement. */
bool problem_set(struct problem *problem, enum problem_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool problem_set_no_memory(struct problem *problem);
bool problem_set_buffer_failure(struct problem *problem, const struct buffer *failed);

unsigned problem_status(enum problem_code code);

void problem_render(struct buffer *out, const struct problem *problem);

/* A whole body for a 500 or a 503 that takes no memory to send. */
const char *problem_fixed_body(enum problem_code code);

#endif
