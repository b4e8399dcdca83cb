#include <limits.h>

#include "unit/api/ask.h"

START_TEST(appends_keep_their_order_across_growth)
{
    struct buffer buffer = {0};
    ck_assert_str_eq(buffer_string(&buffer), "");
    for (int i = 0; i < 10000; i++) {
        buffer_add_number(&buffer, (unsigned)i % 10);
    }
    buffer_add_number(&buffer, LLONG_MAX);
    ck_assert_str_eq(buffer_string(&buffer) + 9997, "7899223372036854775807");
    buffer_free(&buffer);
}
END_TEST

START_TEST(large_buffers_leave_room_for_small_ones)
{
    struct budget budget = {.limit = 800000};
    struct buffer large = {.budget = &budget};
    struct buffer medium = {.budget = &budget};
    struct buffer small = {.budget = &budget};
    budget.used = 600000;
    ck_assert(!buffer_reserve(&large, 70000));
    ck_assert_int_eq(large.state, BUFFER_OVER_BUDGET);
    ck_assert(buffer_reserve(&medium, 40000));
    buffer_free(&medium);

    budget.used = 700000;
    ck_assert(!buffer_reserve(&medium, 5000));
    ck_assert(buffer_reserve(&small, 3000));
    buffer_free(&small);
    ck_assert_uint_eq(budget.used, 700000);

    buffer_add_text(&large, "a failure sticks");
    ck_assert_uint_eq(large.length, 0);
}
END_TEST

static const char *const hungry[][2] = {
    {"GET /puzzles?count=1000&seed=1", ""},
    {"POST /solve", SAMPLE},
    {"POST /solve", "{"},
    {"POST /solve/batch", "{\"boards\":[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20]}"},
};

START_TEST(past_the_budget_comes_a_503)
{
    struct budget budget = {.limit = _i == 0 || _i == 3 ? 2500 : 0};
    struct reply reply = ask_with(hungry[_i][0], hungry[_i][1], strlen(hungry[_i][1]), &budget);
    ck_assert_uint_eq(reply.status, 503);
    ck_assert_str_eq(header_of(&reply, "Retry-After"), "1");
    ck_assert_str_eq(header_of(&reply, "Content-Type"), "application/problem+json");
    EXPECT_CONTAINS(reply.body, "\"code\":\"overloaded\"");
    reply_free(&reply);
    ck_assert_uint_eq(budget.used, 0);
}
END_TEST

TEST_GROUP("base", "buffer")
{
    tcase_add_test(tests, appends_keep_their_order_across_growth);
    tcase_add_test(tests, large_buffers_leave_room_for_small_ones);
    tcase_add_loop_test(tests, past_the_budget_comes_a_503, 0, COUNT_OF(hungry));
}
