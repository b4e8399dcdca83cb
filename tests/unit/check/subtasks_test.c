/* The tables of chosen boards and scored tests, held against every model of a mistake. */
#include <stdlib.h>

#include "lib/check/boards.h"
#include "lib/check/mistakes.h"
#include "unit/support.h"

struct judge {
    struct scored_tests tests;
    struct simulator *simulator;
    int first; /* the test that caught the last model, which is likely to catch the next */
};

/* Whether the search ends, and with another number than the board's `steps`. */
static bool surely_fails(struct simulator *simulator, const struct model *model, struct board board,
                         int steps)
{
    struct depths depths = depths_for(model, steps, steps + 1);
    /* A search that goes on after a win is right as soon as it has met a shortest one. */
    depths.enough = game_has(&model->game, RULES_THAT_SHORTEN) ? 0 : steps + 1;
    int answer = model_answer_within(simulator, model, board, depths, MODEL_NODES_MAX);
    return answer != MODEL_UNFINISHED && answer != steps;
}

static bool loses_points(struct judge *judge, const struct model *model)
{
    for (int tried = 0; tried < judge->tests.count; tried++) {
        const struct scored_test *test = &judge->tests.items[judge->first];
        if (surely_fails(judge->simulator, model, test->board, test->steps)) {
            return subtasks[test->subtask].points > 0;
        }
        judge->first = (judge->first + 1) % judge->tests.count;
    }
    return false;
}

START_TEST(no_model_of_a_mistake_gets_full_marks)
{
    struct suite chosen = {.table = table};
    struct work work = {.limit = UINT64_MAX};
    struct judge judge = {.simulator = simulator_new(&work)};
    ck_assert(boards_add_chosen(&chosen));
    judge.tests = subtasks_list_tests(&chosen);
    ck_assert_int_eq(judge.tests.count, SCORED_TESTS_MAX);

    for (int i = 0; i < rule_variant_count; i++) {
        const struct model model = model_of(rule_variants[i].rules);
        EXPECT(loses_points(&judge, &model), "variant %d of the rules passes", i);
    }
    struct model model = model_of((struct rules){0});
    ck_assert(!loses_points(&judge, &model));
    for (int i = 0; i < search_variant_count; i++) {
        struct strategies all = strategies_of(search_variants[i], (const int[]){7, 20});
        while (strategies_next(&all, &model.strategy)) {
            EXPECT(loses_points(&judge, &model), "strategy %d of variant %d passes", all.next, i);
        }
    }
    free(judge.simulator);
    suite_free(&chosen);
}
END_TEST

/* A mistake is named only when several boards show it. */
START_TEST(each_mistake_in_the_rules_fails_four_chosen_boards)
{
    struct work work = {.limit = UINT64_MAX};
    struct simulator *simulator = simulator_new(&work);
    for (int i = 0; i < rule_variant_count; i++) {
        const struct model model = model_of(rule_variants[i].rules);
        int failed = 0;
        for (size_t index = 0; index < CHOSEN_BOARD_COUNT && failed < 4; index++) {
            struct board board = chosen_board(index);
            failed += surely_fails(simulator, &model, board, table_steps(table, board, TURN_ANY));
        }
        EXPECT(failed == 4, "variant %d of the rules fails only %d boards", i, failed);
    }
    free(simulator);
}
END_TEST

TEST_GROUP("check", "subtasks")
{
    tcase_add_test(tests, each_mistake_in_the_rules_fails_four_chosen_boards);
}

SWEEP_GROUP("check", "subtasks of every model")
{
    tcase_add_test(tests, no_model_of_a_mistake_gets_full_marks);
}
