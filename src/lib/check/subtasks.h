/* A judge's package holds only a few of the chosen boards, the scored tests. They are grouped by
 * their answers into subtasks, and a program's score is the sum of the subtasks that it passes. */
#ifndef FOURLINE_CHECK_SUBTASKS_H
#define FOURLINE_CHECK_SUBTASKS_H

#include "lib/check/suite.h"

enum { SUBTASK_COUNT = 4, FULL_MARKS = 100, SCORED_TESTS_MAX = 31 };

/* It holds the tests whose answers lie in a range, and earns its points only if they all pass. */
struct subtask {
    int min_steps;
    int max_steps;
    int points;
};

extern const struct subtask subtasks[SUBTASK_COUNT];

/* They are in order of their answers, so each subtask's tests stand together. */
struct scored_tests {
    struct scored_test {
        struct board board;
        int steps;
        int subtask;
        size_t index; /* in the suite of chosen boards */
    } items[SCORED_TESTS_MAX];
    int count;
};

/* Takes a suite that starts with the chosen boards. Each variant of each known mistake fails at
 * least one of the tests. The sample is not among them. */
struct scored_tests subtasks_list_tests(const struct suite *chosen);

/* Whether a test of the subtask has failed in a suite that starts with the chosen boards. */
bool subtask_has_failed(const struct scored_tests *tests, const struct suite *suite, int subtask);

#endif
