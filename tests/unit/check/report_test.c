/* What the end-to-end tests cannot bring about: a lack of memory, and work that is cut off. */
#include <stdlib.h>

#include "lib/check/boards.h"
#include "lib/check/report.h"
#include "unit/support.h"

/* Judges a program that answers 1 for a won board, and every other board rightly. */
static bool run_suite(struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++) {
        struct result *result = &suite->results[i];
        char output = (char)('0' + (result->expected == 0 ? 1 : result->expected));
        if (!result_judge(result, (struct ending){0}, &output, 1)) {
            return false;
        }
    }
    return true;
}

static struct suite judged_suite(void)
{
    struct suite suite = {.table = table};
    ck_assert(boards_add_random(&suite, 100, "a") && run_suite(&suite));
    return suite;
}

START_TEST(each_failed_allocation_is_reported_and_leaks_nothing)
{
    for (long successes = 0;; successes++) {
        long before = allocations_outstanding();
        struct suite suite = {.table = table};
        struct work work = {.limit = WORK_DEFAULT_LIMIT};
        struct report report;
        allocations_fail_after(successes);
        bool done = _i == 0 ? boards_add_chosen(&suite)
                            : boards_add_random(&suite, 12, "a") && run_suite(&suite) &&
                                  report_make(&report, &suite, &work);
        bool failed = allocations_have_failed();
        allocations_fail_after(-1);
        suite_free(&suite);
        EXPECT(allocations_outstanding() == before, "allocation %ld leaks", successes);
        ck_assert(done != failed);
        if (done) {
            ck_assert_int_gt(successes, 0);
            break;
        }
    }
}
END_TEST

START_TEST(a_cancelled_diagnosis_does_no_work)
{
    struct suite suite = judged_suite();
    atomic_bool cancelled = true;
    struct work work = {.limit = WORK_DEFAULT_LIMIT, .cancelled = &cancelled};
    struct report report;
    ck_assert(!report_make(&report, &suite, &work));
    ck_assert_int_eq(work.stop, STOP_CANCELLED);
    ck_assert_uint_eq(work.nodes, 0);
    suite_free(&suite);
}
END_TEST

START_TEST(a_diagnosis_keeps_to_its_limit_and_names_nothing_until_it_is_done)
{
    struct suite suite = judged_suite();
    struct work ample = {.limit = WORK_DEFAULT_LIMIT};
    ck_assert_str_eq(diagnose(&suite, (struct exclusion){0}, &ample).mistakes[0].id,
                     "won_at_start");
    for (uint64_t limit = 0; limit < ample.nodes; limit += ample.nodes / 20) {
        struct work work = {.limit = limit};
        struct diagnosis diagnosis = diagnose(&suite, (struct exclusion){0}, &work);
        ck_assert_int_eq(diagnosis.conclusion, CONCLUSION_STOPPED);
        ck_assert_int_eq(diagnosis.mistake_count, 0);
        ck_assert_uint_eq(work.nodes, limit);
    }
    suite_free(&suite);
}
END_TEST

START_TEST(a_model_with_no_mistake_is_right_by_every_method)
{
    static const struct strategy sound[] = {
        {METHOD_QUEUE, SKIP_ALWAYS, .starting = START_TOGETHER},
        {METHOD_QUEUE, SKIP_ALWAYS, START_APART, .ignores_turn = true},
        {METHOD_DEEPEN, SKIP_NEVER, .starting = START_MIXED},
        {METHOD_KEEP_BEST, SKIP_UNLESS_SOONER, START_SHARING, .limit = 8},
    };
    struct work work = {.limit = WORK_DEFAULT_LIMIT};
    struct simulator *simulator = simulator_new(&work);
    const struct model model = {game_of((struct rules){0}), sound[_i]};
    for (uint32_t number = 0; number < CLASSIC_BOARDS; number += 211) {
        struct board board = table_board(table, number);
        int answer = model_answer(simulator, &model, board, (struct depths){.most = 8});
        EXPECT(answer == table_steps(table, board, TURN_ANY), "board %u takes %d", number, answer);
    }
    free(simulator);
}
END_TEST

TEST_GROUP("check", "report")
{
    tcase_add_loop_test(tests, each_failed_allocation_is_reported_and_leaks_nothing, 0, 2);
    tcase_add_test(tests, a_cancelled_diagnosis_does_no_work);
    tcase_add_test(tests, a_diagnosis_keeps_to_its_limit_and_names_nothing_until_it_is_done);
    tcase_add_loop_test(tests, a_model_with_no_mistake_is_right_by_every_method, 0, 4);
}
