/* A pattern is a plain fact about the failures, such as "they are all boards that are already won".
 * Patterns guide a student when no known mistake explains every result. Each says how many failures
 * it covers, and one that nearly holds shows its exception, where a second fault often is. */
#ifndef FOURLINE_CHECK_PATTERNS_H
#define FOURLINE_CHECK_PATTERNS_H

#include "lib/check/diagnosis.h"

enum { PATTERNS_MAX = 13 }; /* there are so many kinds, and none is added twice */

struct pattern {
    const char *id;     /* the catalogue words it as pattern.ID */
    size_t covers;      /* how many of the failures it is true of */
    struct fact detail; /* such as the colour that is blocked; or NO_FACT */
    struct mistake mistakes[EXPLANATION_MISTAKES]; /* that explain the other results */
    int mistake_count;
    struct result exception; /* the simplest, if its verdict is not VERDICT_NOT_RUN */
};

struct patterns {
    struct pattern items[PATTERNS_MAX];
    int count;
};

/* Both of these take a suite of plain runs that have all been made. The first adds the patterns of
 * a program's output and exit status. It then changes the results to what they would be if the
 * program had printed only its numbers, and exited with 0. */
void patterns_read_answers(struct patterns *patterns, struct suite *suite);

/* Adds the other patterns. At least one run must have failed. */
void patterns_find(struct patterns *patterns, const struct suite *suite,
                   const struct diagnosis *diagnosis, struct work *work);

#endif
