#include "lib/check/subtasks.h"

#include <string.h>

#include "lib/check/boards.h"
#include "lib/check/mistakes.h"

/* Each has two answers, so a program that prints a constant earns nothing. */
const struct subtask subtasks[SUBTASK_COUNT] = {{0, 1, 20}, {2, 3, 20}, {4, 5, 30}, {6, 7, 30}};

enum { SURVIVORS_MAX = RULE_VARIANTS_MAX, SEARCH_SURVIVORS = 8 };

/* This is a greedy set cover. There are too many models to try each on every board, so only those
 * that pass all the tests so far are: the survivors. Whenever there are enough of them, the board
 * that most of them fail becomes a test. */
struct picker {
    const struct suite *chosen;
    struct simulator *simulator;
    size_t picked[SCORED_TESTS_MAX]; /* the latest to have caught a model comes first */
    int picked_count;
    bool survivor_fails[SURVIVORS_MAX][CHOSEN_BOARDS_MAX];
    int survivor_count;
};

static bool fails(const struct picker *picker, const struct model *model, size_t index)
{
    const struct result *test = &picker->chosen->results[index];
    return !board_is_sample(test->board) &&
           model_surely_fails(picker->simulator, model, test->board, test->expected);
}

static bool is_caught(struct picker *picker, const struct model *model)
{
    for (int i = 0; i < picker->picked_count; i++) {
        size_t index = picker->picked[i];
        if (fails(picker, model, index)) {
            memmove(&picker->picked[1], &picker->picked[0], (size_t)i * sizeof index);
            picker->picked[0] = index;
            return true;
        }
    }
    return false;
}

static bool is_picked(const struct picker *picker, size_t index)
{
    for (int i = 0; i < picker->picked_count; i++) {
        if (picker->picked[i] == index) {
            return true;
        }
    }
    return false;
}

/* Of boards that do equally well, this takes the deepest, where unknown mistakes show most. */
static size_t most_failed_board(const struct picker *picker)
{
    size_t best = 0;
    int most = 0;
    for (size_t index = 0; index < picker->chosen->count; index++) {
        int failing = 0;
        for (int i = 0; i < picker->survivor_count; i++) {
            failing += picker->survivor_fails[i][index];
        }
        if (failing >= most) {
            most = failing;
            best = index;
        }
    }
    return best;
}

static void pick_until_survivors_are_below(struct picker *picker, int bound)
{
    while (picker->survivor_count >= bound && picker->picked_count < SCORED_TESTS_MAX) {
        size_t index = most_failed_board(picker);
        picker->picked[picker->picked_count++] = index;
        for (int i = picker->survivor_count; i-- > 0;) {
            if (picker->survivor_fails[i][index]) {
                memmove(picker->survivor_fails[i], picker->survivor_fails[--picker->survivor_count],
                        sizeof picker->survivor_fails[i]);
            }
        }
    }
}

static void try_model(struct picker *picker, const struct model *model)
{
    if (picker->survivor_count == SURVIVORS_MAX || is_caught(picker, model)) {
        return;
    }
    bool *row = picker->survivor_fails[picker->survivor_count++];
    for (size_t index = 0; index < picker->chosen->count; index++) {
        row[index] = fails(picker, model, index);
    }
}

static void cover_mistakes(struct picker *picker)
{
    for (int i = 0; i < rule_variant_count; i++) {
        const struct model model = model_of(rule_variants[i].rules);
        try_model(picker, &model);
    }
    pick_until_survivors_are_below(picker, 1);

    /* Dives, and searches with a depth limit of their own, are many and go wrong so often that
     * the tests catch them without being aimed. The unit tests prove that. */
    struct model model = model_of((struct rules){0});
    for (int i = 0; i < search_variant_count; i++) {
        if (strategy_dives(&search_variants[i].strategy)) {
            continue;
        }
        struct strategies strategies = strategies_of(search_variants[i].strategy, NULL);
        while (strategies_next(&strategies, &model.strategy)) {
            try_model(picker, &model);
            pick_until_survivors_are_below(picker, SEARCH_SURVIVORS);
        }
    }
    pick_until_survivors_are_below(picker, 1);
}

/* Each answer gets two tests, and from 3 steps up as many tests as steps. */
static void cover_answers(struct picker *picker, int steps)
{
    const struct result *results = picker->chosen->results;
    int wanted = steps > 2 ? steps : 2;
    for (int i = 0; i < picker->picked_count; i++) {
        wanted -= results[picker->picked[i]].expected == steps;
    }
    for (size_t index = 0; index < picker->chosen->count; index++) {
        if (wanted > 0 && picker->picked_count < SCORED_TESTS_MAX &&
            results[index].expected == steps && !board_is_sample(results[index].board) &&
            !is_picked(picker, index)) {
            picker->picked[picker->picked_count++] = index;
            wanted--;
        }
    }
}

bool subtasks_pick_tests(struct scored_tests *tests, const struct suite *chosen)
{
    struct work work = {.limit = UINT64_MAX};
    struct picker picker = {chosen, .simulator = simulator_new(&work)};
    if (picker.simulator == NULL) {
        return false;
    }
    cover_mistakes(&picker);
    simulator_free(picker.simulator);
    for (int steps = 0; steps <= subtasks[SUBTASK_COUNT - 1].max_steps; steps++) {
        cover_answers(&picker, steps);
    }

    tests->count = 0;
    int subtask = 0;
    for (size_t index = 0; index < chosen->count; index++) {
        const struct result *result = &chosen->results[index];
        subtask += result->expected > subtasks[subtask].max_steps;
        if (is_picked(&picker, index)) {
            tests->items[tests->count++] =
                (struct scored_test){result->board, result->expected, subtask, index};
        }
    }
    return true;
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
