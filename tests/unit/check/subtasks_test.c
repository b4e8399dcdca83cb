/* The packages' tests against every model, of which the picking looks at only some. */
#include "lib/check/boards.h"
#include "lib/check/mistakes.h"
#include "lib/check/subtasks.h"
#include "unit/support.h"

struct judge {
    struct scored_tests tests;
    struct simulator *simulator;
    int first; /* the test that caught the last model, which is likely to catch the next */
};

static bool loses_points(struct judge *judge, const struct model *model)
{
    for (int tried = 0; tried < judge->tests.count; tried++) {
        const struct scored_test *test = &judge->tests.items[judge->first];
        if (model_surely_fails(judge->simulator, model, test->board, test->steps)) {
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
    ck_assert(boards_add_chosen(&chosen) && chosen.count <= CHOSEN_BOARDS_MAX);
    ck_assert(subtasks_pick_tests(&judge.tests, &chosen));

    for (int i = 0; i < rule_variant_count; i++) {
        const struct model model = model_of(rule_variants[i].rules);
        EXPECT(loses_points(&judge, &model), "variant %d of the rules passes", i);
    }
    struct model model = model_of((struct rules){0});
    ck_assert(!loses_points(&judge, &model));
    for (int i = 0; i < search_variant_count; i++) {
        struct strategies all = strategies_of(search_variants[i].strategy, (const int[]){7, 20});
        while (strategies_next(&all, &model.strategy)) {
            EXPECT(loses_points(&judge, &model), "strategy %d of variant %d passes", all.next, i);
        }
    }
    simulator_free(judge.simulator);
    suite_free(&chosen);
}
END_TEST

START_TEST(a_lack_of_memory_is_reported)
{
    struct scored_tests tests;
    allocations_fail_after(0);
    bool picked = subtasks_pick_tests(&tests, &(struct suite){.table = table});
    allocations_fail_after(-1);
    ck_assert(!picked);
}
END_TEST

TEST_GROUP("check", "subtasks")
{
    tcase_add_test(tests, a_lack_of_memory_is_reported);
}

SWEEP_GROUP("check", "subtasks of every model")
{
    tcase_add_test(tests, no_model_of_a_mistake_gets_full_marks);
}
