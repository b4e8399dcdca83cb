/* Checks JSON strictly before cJSON sees it. cJSON cuts strings at a NUL, passes bad UTF-8 and
 * numbers such as 01, builds a tree of up to 40 times the text, and cannot say why it failed.
 * After this check, only a lack of memory can make it fail. */
#ifndef FOURLINE_WIRE_JSON_CHECK_H
#define FOURLINE_WIRE_JSON_CHECK_H

#include "wire/problem.h"

/* Where an array lies in the text. */
struct json_array {
    const char *start; /* behind its '[' */
    const char *end;   /* at its ']' */
    int count;
};

/* The JSON starts at `start`, behind any byte order mark, and text[length] must be a NUL. Sets
 * `first_array` to the first array directly inside the top value, or to zeros. */
bool json_check(const char *text, size_t start, size_t length, struct json_array *first_array,
                struct problem *problem);

#endif
