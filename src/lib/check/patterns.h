/* Plain facts about a program's failures, for when no known mistake accounts for them all. */
#ifndef FOURLINE_CHECK_PATTERNS_H
#define FOURLINE_CHECK_PATTERNS_H

#include "lib/check/diagnosis.h"

enum pattern_id {
    PATTERN_SAME_OUTPUT,
    PATTERN_EXTRA_OUTPUT,
    PATTERN_NONZERO_EXIT,
    PATTERN_TOO_SLOW,
    PATTERN_BLOCKED_STARTER,
    PATTERN_MISTAKES_ELSEWHERE,
    PATTERN_NEARLY_EXPLAINED,
    PATTERN_WON_BOARD,
    PATTERN_NEEDS_STARTER,
    PATTERN_DEEP_BOARDS,
    PATTERN_NEVER_TOO_LOW,
    PATTERN_NEVER_TOO_HIGH,
    PATTERN_COUNT,
};

/* The members behind the first two are all zeros where they do not apply. */
struct pattern {
    enum pattern_id id;
    size_t covers;   /* how many of the failures it is true of */
    enum turn color; /* the one that is blocked, or must start */
    int steps;       /* every easier board passes */
    /* These mistakes give all results, but for the boards of the pattern `except`, or but for a
     * number of `exceptions`. */
    struct mistake mistakes[EXPLANATION_MISTAKES];
    int mistake_count;
    enum pattern_id except;
    size_t exceptions;
};

struct patterns {
    struct pattern items[PATTERN_COUNT];
    int count;
};

/* At least one plain run of the suite must have failed. */
struct patterns patterns_find(const struct suite *suite, struct near_miss near_miss,
                              struct work *work);

#endif
