/* Plain facts about a program's failures, for when no known mistake accounts for them all. */
#ifndef FOURLINE_JUDGE_PATTERNS_H
#define FOURLINE_JUDGE_PATTERNS_H

#include "judge/diagnosis.h"

enum pattern_id {
    PATTERN_SAME_OUTPUT,
    PATTERN_EXTRA_OUTPUT,
    PATTERN_TOO_SLOW,
    PATTERN_BLOCKED_STARTER,
    PATTERN_MISTAKES_ELSEWHERE,
    PATTERN_WON_BOARD,
    PATTERN_NEEDS_STARTER,
    PATTERN_DEEP_BOARDS,
    PATTERN_NEVER_TOO_LOW,
    PATTERN_NEVER_TOO_HIGH,
    PATTERN_COUNT,
};

struct pattern {
    enum pattern_id id;
    size_t covers;   /* how many of the failures it is true of */
    enum turn color; /* the one that is blocked or must start; TURN_ANY if either, or for others */
    int steps;       /* of PATTERN_DEEP_BOARDS: every easier board passes */
};

struct patterns {
    struct pattern items[PATTERN_COUNT];
    int count;
    /* For PATTERN_MISTAKES_ELSEWHERE: whose boards are left aside, and what explains the rest. */
    enum pattern_id except;
    struct diagnosis elsewhere;
};

/* At least one plain run of the suite must have failed. */
struct patterns patterns_find(const struct suite *suite, struct work *work);

#endif
