#include "lib/problem/problem.h"
#include "unit/support.h"

START_TEST(the_fixed_bodies_match_the_table)
{
    enum reason reason = _i == 0 ? REASON_OUT_OF_MEMORY : REASON_BUFFERS_FULL;
    struct problem problem;
    problem_set(&problem, reason, NO_FACTS);
    struct buffer out = {0};
    problem_render(&out, NULL, &problem, LANGUAGE_ENGLISH);
    buffer_add_char(&out, '\n');
    ck_assert_str_eq(buffer_string(&out), problem_fixed_body(reason));
    buffer_free(&out);
}
END_TEST

TEST_GROUP("problem", "problem")
{
    tcase_add_loop_test(tests, the_fixed_bodies_match_the_table, 0, 2);
}
