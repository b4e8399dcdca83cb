/* Requests on a system that has run out of something. */
#include <errno.h>
#include <sys/random.h>

#include "unit/api/ask.h"

#define BODY(literal) literal, sizeof(literal) - 1
#define HARDEST "WWOOBWWBWBWBWBBB"
#define FIVE "BBBWO/BWWOW/BBWWW/WBWWB/BWBBB"

static const struct {
    const char *line;
    const char *body;
    size_t length;
    unsigned status;
} requests[] = {
    {"POST /solve", BODY("{\"board\":" SAMPLE_ROWS ",\"include_moves\":true}"), 200},
    {"POST /solve?algorithm=bfs", BODY(HARDEST), 200},
    {"POST /solve?include_trace", BODY(HARDEST), 200},
    {"POST /solve?include_trace&max_nodes=3", BODY(HARDEST), 422},
    {"POST /solve?algorithm=astar", BODY(HARDEST), 200},
    {"POST /solve", BODY("\xFF\xFE{\0}\0"), 422},
    {"POST /solve", BODY("{"), 400},
    {"GET /analyze?board=" SAMPLE, BODY(""), 200},
    {"POST /solve/batch?include_moves", BODY("{\"boards\":[\"" HARDEST "\",1," SAMPLE_ROWS "]}"),
     200},
    {"POST /verify", BODY("{\"board\":" SAMPLE_ROWS ",\"moves\":[]}"), 200},
    {"GET /puzzles?seed=a&count=100", BODY(""), 200},
    {"POST /solve?size=5&include_moves", BODY(FIVE), 200},
    {"POST /solve?size=5&include_stats&max_nodes=9", BODY(FIVE), 422},
    {"POST /analyze?size=5", BODY("BBBBO/WWWWB/BWBWB/WBWBW/BWOWW"), 200},
    {"POST /solve/batch?size=5", BODY("{\"boards\":[\"" FIVE "\"]}"), 200},
    {"GET /puzzles?size=5&steps=3&seed=a", BODY(""), 200},
    {"POST /solve?format=text&include_moves&lang=zh", BODY(HARDEST), 200},
    {"GET /stats", BODY(""), 200},
    {"GET /healthz", BODY(""), 200},
    {"GET /metrics", BODY(""), 200},
    {"GET /nothing", BODY(""), 404},
};

START_TEST(each_failed_allocation_fails_only_its_request)
{
    struct budget budget = {.limit = 1 << 20};
    for (long successes = 0;; successes++) {
        long before = allocations_outstanding();
        allocations_fail_after(successes);
        struct reply reply =
            ask_with(requests[_i].line, requests[_i].body, requests[_i].length, &budget);
        bool failed = allocations_have_failed();
        allocations_fail_after(-1);
        unsigned status = reply.status;
        bool says_internal = strstr(reply.body, "\"reason\":\"out_of_memory\"") != NULL;
        reply_free(&reply);

        EXPECT(allocations_outstanding() == before, "allocation %ld leaks", successes);
        ck_assert_uint_eq(budget.used, 0);
        ck_assert_uint_eq(status, failed ? 500 : requests[_i].status);
        ck_assert(says_internal == failed);
        if (!failed) {
            ck_assert_int_gt(successes, 0);
            break;
        }
    }
}
END_TEST

START_TEST(tables_report_no_memory)
{
    long before = allocations_outstanding();
    allocations_fail_after(_i);
    bool refused = table_build() == NULL;
    allocations_fail_after(0);
    refused = refused && puzzle_index_build(table) == NULL;
    EXPECT(allocations_outstanding() == before, "a failed build leaks");
    ck_assert(refused);
}
END_TEST

START_TEST(a_spent_budget_is_an_overload)
{
    struct budget budget = {.limit = 1};
    struct reply reply = ask_with("POST /solve", BODY(SAMPLE), &budget);
    ck_assert_uint_eq(reply.status, 503);
    EXPECT_CONTAINS(reply.body, "\"reason\":\"buffers_full\"");
    reply_free(&reply);
}
END_TEST

static bool entropy_fails;

/* This takes the place of the C library's function in the whole test program. */
int getentropy(void *buffer, size_t length)
{
    errno = ENOSYS;
    return !entropy_fails && getrandom(buffer, length, 0) == (ssize_t)length ? 0 : -1;
}

START_TEST(a_seed_is_asked_for_when_none_can_be_made)
{
    entropy_fails = true;
    check_example(&(struct example){"GET /puzzles", "", 500, "`reason`:`no_randomness`"});
    entropy_fails = false;
}
END_TEST

TEST_GROUP("api", "no_memory")
{
    tcase_add_loop_test(tests, each_failed_allocation_fails_only_its_request, 0,
                        COUNT_OF(requests));
    tcase_add_test(tests, a_spent_budget_is_an_overload);
    tcase_add_test(tests, a_seed_is_asked_for_when_none_can_be_made);
    tcase_add_loop_test(tests, tables_report_no_memory, 0, 2);
}
