#include "unit/api/ask.h"

#define BODY(literal) literal, sizeof(literal) - 1
#define HARDEST "WWOOBWWBWBWBWBBB"

static const struct {
    const char *line;
    const char *body;
    size_t length;
    unsigned status;
} requests[] = {
    {"POST /solve", BODY("{\"board\":" SAMPLE_ROWS ",\"include_moves\":true}"), 200},
    {"POST /solve?algorithm=bfs", BODY(HARDEST), 200},
    {"POST /solve?algorithm=astar", BODY(HARDEST), 200},
    {"POST /solve", BODY("\xFF\xFE{\0}\0"), 422},
    {"POST /solve", BODY("{"), 400},
    {"GET /analyze?board=" SAMPLE, BODY(""), 200},
    {"POST /solve/batch?include_moves", BODY("{\"boards\":[\"" HARDEST "\",1," SAMPLE_ROWS "]}"),
     200},
    {"POST /verify", BODY("{\"board\":" SAMPLE_ROWS ",\"moves\":[]}"), 200},
    {"GET /puzzles?seed=a&count=100", BODY(""), 200},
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
        bool says_internal = strstr(reply.body, "\"code\":\"internal\"") != NULL;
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
    refused = refused && catalog_build(table) == NULL;
    EXPECT(allocations_outstanding() == before, "a failed build leaks");
    ck_assert(refused);
}
END_TEST

TEST_GROUP("api", "no_memory")
{
    tcase_add_loop_test(tests, each_failed_allocation_fails_only_its_request, 0,
                        COUNT_OF(requests));
    tcase_add_loop_test(tests, tables_report_no_memory, 0, 2);
}
