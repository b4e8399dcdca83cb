/* Sends a request through the API, with no socket. */
#ifndef FOURLINE_TESTS_ASK_H
#define FOURLINE_TESTS_ASK_H

#include "lib/api/api.h"
#include "unit/support.h"

#define SAMPLE_ROWS "[\"BWBO\",\"WBWB\",\"BWBW\",\"WBWO\"]"

extern atomic_bool service_stopping;

/* `line` is a method, a space and a target. The caller frees the reply. */
struct reply ask_with(const char *line, const char *body, size_t length, struct budget *budget);

/* The value of a header, or "". */
const char *header_of(const struct reply *reply, const char *name);

struct example {
    const char *line;
    const char *body; /* with ` for each double quote, as is `expected` */
    unsigned status;
    const char *expected; /* a part of the reply */
};

/* A copy with double quotes for backquotes. The caller frees it. */
char *with_quotes(const char *text);

void check_example(const struct example *example);

#endif
