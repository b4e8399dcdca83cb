#include "lib/check/subtasks.h"

#include "lib/check/boards.h"

/* Each has two answers, so a program that prints a constant earns nothing. */
const struct subtask subtasks[SUBTASK_COUNT] = {{0, 1, 20}, {2, 3, 20}, {4, 5, 30}, {6, 7, 30}};

struct scored_tests subtasks_list_tests(const struct suite *chosen)
{
    struct scored_tests tests = {0};
    int subtask = 0;
    for (size_t index = 0; index < CHOSEN_BOARD_COUNT; index++) {
        const struct result *result = &chosen->results[index];
        subtask += result->expected > subtasks[subtask].max_steps;
        if (chosen_board_is_scored(index)) {
            tests.items[tests.count++] =
                (struct scored_test){result->board, result->expected, subtask, index};
        }
    }
    return tests;
}

bool subtask_has_failed(const struct scored_tests *tests, const struct suite *suite, int subtask)
{
    for (int i = 0; i < tests->count; i++) {
        const struct scored_test *test = &tests->items[i];
        if (test->subtask == subtask && result_has_failed(&suite->results[test->index])) {
            return true;
        }
    }
    return false;
}
