/* Checks JSON strictly before cJSON sees it. cJSON cuts strings at a NUL, passes bad UTF-8 and
 * numbers such as 01, and cannot say why it failed. After this check, only a lack of memory can
 * make it fail, and json_walk.h can step through the text. */
#ifndef FOURLINE_INPUT_JSON_CHECK_H
#define FOURLINE_INPUT_JSON_CHECK_H

#include "lib/problem/problem.h"

/* A text that holds JSON. */
struct json_source {
    const char *start; /* from which a problem counts its offset */
    const char *next;
    const char *end; /* where there must be a NUL */
};

/* Checks one value, and leaves `next` behind it, or else at the fault. */
bool json_check(struct json_source *source, struct problem *problem);

/* Sets the problem that `next` should have been the end. Returns false. */
bool json_fail_at_extra_text(const struct json_source *source, struct problem *problem);

#endif
