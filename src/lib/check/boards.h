/* The boards that a program is tried on. Every check runs the same table of chosen boards: the
 * judge's sample, every depth, every line, blocked starters, and boards that each known mistake
 * gets wrong. Random boards, and a few boards in untidy layouts, may follow them.
 *
 * A judge's package holds only a few of the chosen boards, the scored tests. They are grouped by
 * their answers into subtasks, and a program's score is the sum of the subtasks that it passes. */
#ifndef FOURLINE_CHECK_BOARDS_H
#define FOURLINE_CHECK_BOARDS_H

#include "lib/check/suite.h"

enum { CHOSEN_BOARD_COUNT = 166, SAMPLE_STEPS = 5 };

/* BWBO/WBWB/BWBW/WBWO, which the problem's statement shows. */
extern const struct board sample_board;

/* They are numbered from the easiest. */
struct board chosen_board(size_t index);

/* Fills an empty suite with the chosen boards. This and the next two return false when memory runs
 * out. */
bool boards_add_chosen(struct suite *suite);

/* Adds `count` of the seed's boards that the suite lacks, or as many as there are. */
bool boards_add_random(struct suite *suite, size_t count, const char *seed);

/* Adds a few chosen boards that were answered rightly again, in every other layout. */
bool boards_add_layouts(struct suite *suite);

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
