/* Why a request failed, as RFC 9457 describes it. The command shows only the `detail`. */
#ifndef FOURLINE_PROBLEM_PROBLEM_H
#define FOURLINE_PROBLEM_PROBLEM_H

#include "lib/base/buffer.h"
#include "lib/problem/fact.h"

enum { PROBLEM_POINTER_SIZE = 128, PROBLEM_DETAIL_SIZE = 400, PROBLEM_MEMBERS_SIZE = 4096 };

/* Every string is valid UTF-8. */
struct problem {
    enum reason reason;
    char pointer[PROBLEM_POINTER_SIZE]; /* empty when no field is at fault */
    char detail[PROBLEM_DETAIL_SIZE];
    char members[PROBLEM_MEMBERS_SIZE]; /* the facts as JSON */
};

/* These return false, so that a caller can fail in one statement. */
bool problem_set(struct problem *problem, enum reason reason, struct facts facts);
bool problem_set_no_memory(struct problem *problem);
bool problem_set_buffer_failure(struct problem *problem, const struct buffer *failed);

/* Adds members that the sentence does not speak of. */
void problem_add_facts(struct problem *problem, struct facts facts);

/* The status, code and title that a reason comes under. */
const struct code_wording *problem_code_of(enum reason reason);

void problem_render(struct buffer *out, const struct problem *problem);

/* A whole body for REASON_OUT_OF_MEMORY or REASON_BUFFERS_FULL that takes no memory to send. */
const char *problem_fixed_body(enum reason reason);

#endif
