/* A pattern is a plain fact about the failures, such as "they are all boards that are already won".
 * Patterns guide a student when no known mistake explains every result. Each says how many failures
 * it covers, and one that nearly holds shows its exception, where a second fault often is. */
#ifndef FOURLINE_CHECK_PATTERNS_H
#define FOURLINE_CHECK_PATTERNS_H

#include "lib/base/fact.h"
#include "lib/check/diagnosis.h"

#define PATTERN_ROWS(ROW)                                                                          \
    ROW(SAME_OUTPUT, "same_output")                                                                \
    ROW(EXTRA_OUTPUT, "extra_output")                                                              \
    ROW(INVISIBLE_CHARACTER, "invisible_character")                                                \
    ROW(NONZERO_EXIT, "nonzero_exit")                                                              \
    ROW(TOO_SLOW, "too_slow")                                                                      \
    ROW(BLOCKED_STARTER, "blocked_starter")                                                        \
    ROW(MISTAKES_ELSEWHERE, "mistakes_elsewhere")                                                  \
    ROW(NEARLY_EXPLAINED, "nearly_explained")                                                      \
    ROW(WON_BOARD, "won_board")                                                                    \
    ROW(NEEDS_STARTER, "needs_starter")                                                            \
    ROW(DEEP_BOARDS, "deep_boards")                                                                \
    ROW(NEVER_TOO_LOW, "never_too_low")                                                            \
    ROW(NEVER_TOO_HIGH, "never_too_high")

#define PATTERN_CONSTANT(name, id) PATTERN_##name,
enum pattern_id { PATTERN_ROWS(PATTERN_CONSTANT) PATTERN_COUNT };

extern const char *const pattern_ids[PATTERN_COUNT];

struct pattern {
    enum pattern_id id;
    size_t covers;      /* how many of the failures it is true of */
    struct fact detail; /* such as the colour that is blocked; or NO_FACT */
    struct mistake mistakes[EXPLANATION_MISTAKES]; /* that explain the other results */
    int mistake_count;
    struct result exception; /* the simplest, if its verdict is not VERDICT_NOT_RUN */
};

struct patterns {
    struct pattern items[PATTERN_COUNT];
    int count;
};

/* Adds the patterns of a program's output and exit status. Returns the suite as it would be if the
 * program had printed only its numbers, and then exited with 0. The copy shares the outputs, so
 * free just its `results`, which are NULL if memory ran out. */
struct suite patterns_read_answers(struct patterns *patterns, const struct suite *suite);

/* Adds the other patterns. At least one plain run of the suite must have failed. */
void patterns_find(struct patterns *patterns, const struct suite *suite,
                   const struct diagnosis *diagnosis, struct work *work);

#endif
