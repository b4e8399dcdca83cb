/* Which thread answers a call, and what a stopped search gives. */
#include "unit/api/ask.h"

#define EASY "BBBBO/WWWWB/BWBWB/WBWBW/BWOWW"
#define HARD "BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO"
#define HARDEST_CLASSIC "BBBWWWBBBWWBOOWW"

static struct service service;

static struct call call_of(const char *method, const char *target, const char *body)
{
    service = (struct service){.table = table, .catalog = catalog, .max_nodes = WORK_DEFAULT_LIMIT};
    struct call call = {
        .service = &service,
        .route = route_find(target),
        .request = {method, target, body, .body_length = strlen(body)},
    };
    reply_init(&call.reply, NULL);
    return call;
}

static const struct {
    const char *method;
    const char *target;
    const char *body;
    bool quick;
} calls[] = {
    {"POST", "/solve?algorithm=iddfs-plain&turn=B", HARDEST_CLASSIC, true},
    {"POST", "/solve?size=5", EASY, true},
    {"POST", "/solve?size=8&max_nodes=100", HARD, true},
    {"POST", "/solve/batch", "{\"boards\":[\"" SAMPLE "\"]}", true},
    {"GET", "/puzzles?count=1000", "", true},
    {"POST", "/solve?size=8&include_stats", HARD, false},
    {"POST", "/analyze?size=8", HARD, false},
    {"POST", "/verify?size=8", "{\"moves\":[],\"board\":\"" HARD "\"}", false},
    {"POST", "/solve/batch?size=8", "{\"boards\":[1,\"" HARD "\"]}", false},
    {"GET", "/puzzles?size=8&steps=16&seed=a", "", false},
};

START_TEST(only_long_work_is_handed_over_and_it_can_be_cancelled)
{
    long before = allocations_outstanding();
    struct call call = call_of(calls[_i].method, calls[_i].target, calls[_i].body);
    bool quick = api_answer_quickly(&call);
    bool holds_nothing = allocations_outstanding() == before;
    ck_assert_int_eq(quick, calls[_i].quick);
    if (!quick) {
        ck_assert(holds_nothing);
        atomic_bool cancelled = true;
        api_answer_fully(&call, &cancelled);
        ck_assert_uint_eq(call.reply.status, 503);
        EXPECT_CONTAINS(call.reply.body, "\"reason\":\"search_cancelled\"");
    }
    reply_free(&call.reply);
}
END_TEST

START_TEST(the_trial_leaves_no_trace_in_the_reply)
{
    const char *body = "{\"size\":8,\"max_nodes\":9000,\"boards\":[1,\"" HARD "\",\"" HARD "\"]}";
    struct call tried = call_of("POST", "/solve/batch", body);
    struct call untried = tried;
    ck_assert(!api_answer_quickly(&tried));
    api_answer_fully(&tried, NULL);
    api_answer_fully(&untried, NULL);
    ck_assert_str_eq(tried.reply.body, untried.reply.body);
    ck_assert_uint_eq(tried.work.nodes, 9000);
    ck_assert_int_eq(tried.failed_boards, 3);
    ck_assert_int_eq(tried.stopped_searches, 2);
    reply_free(&tried.reply);
    reply_free(&untried.reply);
}
END_TEST

TEST_GROUP("api", "work")
{
    tcase_add_loop_test(tests, only_long_work_is_handed_over_and_it_can_be_cancelled, 0,
                        COUNT_OF(calls));
    tcase_add_test(tests, the_trial_leaves_no_trace_in_the_reply);
}
