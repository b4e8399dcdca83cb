/* Which lane answers a call, and that the reply does not show it. */
#include <stdlib.h>

#include "unit/api/ask.h"

#define EASY "BBBBO/WWWWB/BWBWB/WBWBW/BWOWW"
#define HARD "BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO"
#define HARDEST "WBBBBWWW/WWBBBWWW/WWBBBWOO/WWBBBBBB/WWBWBBBB/BWWWBBBW/BWWWWWBB/BBBWWWWW"
#define HARDEST_CLASSIC "BBBWWWBBBWWBOOWW"
#define QUOTED(text) "\"" text "\""
#define RESULT(board, output) "{\"results\":[{\"board\":\"" board "\",\"output\":\"" output "\"}]}"

static struct service service;

static struct call call_of(const char *method, const char *target, const char *body)
{
    service = (struct service){table, puzzle_index, .max_nodes = WORK_DEFAULT_LIMIT};
    struct call call = {
        .service = &service,
        .route = route_find(target),
        .request = {method, target, body, .body_length = strlen(body)},
    };
    reply_init(&call.reply, NULL);
    return call;
}

/* `lanes` has a letter for each try: Worker, Short, Check or Long. */
static const struct {
    const char *lanes;
    const char *method;
    const char *target;
    const char *body;
    int copies; /* if not 0, the body is a batch of so many */
} calls[] = {
    {"W", "POST", "/solve?algorithm=iddfs-plain&turn=B", HARDEST_CLASSIC, 0},
    {"W", "POST", "/solve?size=5", EASY, 0},
    {"W", "POST", "/solve?size=8&max_nodes=100", HARD, 0},
    {"W", "POST", "/solve?size=8&algorithm=iddfs-plain&max_nodes=4000", HARD, 0},
    {"WS", "POST", "/solve?size=8&algorithm=astar&max_nodes=1000", HARD, 0},
    {"WS", "POST", "/solve?size=8&include_stats", HARD, 0},
    {"WS", "POST", "/analyze?size=8", HARDEST, 0},
    {"WS", "POST", "/verify?size=8", "{\"moves\":[],\"board\":\"" HARD "\"}", 0},
    {"WL", "POST", "/solve?size=8&algorithm=iddfs-plain&max_nodes=2000000&include_stats", HARD, 0},
    {"WL", "POST", "/solve?size=8&algorithm=bfs&max_nodes=20000", HARD, 0},

    {"W", "POST", "/solve/batch", QUOTED(SAMPLE), 200},
    {"WS", "POST", "/solve/batch?include_moves", QUOTED(SAMPLE), 200},
    {"WS", "POST", "/solve/batch", "0", 300},
    {"WS", "POST", "/solve/batch?include_moves", QUOTED(HARDEST_CLASSIC), 10000},
    {"WS", "POST", "/solve/batch?size=8", QUOTED(HARD), 1},
    {"WS", "POST", "/solve/batch?size=8&max_nodes=9000", QUOTED(HARD), 3},
    {"WS", "POST", "/solve/batch?size=5", QUOTED(EASY), 2000},
    {"WSL", "POST", "/solve/batch?size=8", "0", 10000},
    {"WS", "POST", "/solve", "0", 3000},
    {"WS", "POST", "/verify", "0", 3000},

    {"W", "GET", "/puzzles?count=1000&seed=a", "", 0},
    {"W", "GET", "/puzzles?size=8&steps=0&seed=a", "", 0},
    {"WS", "GET", "/puzzles?size=8&steps=0&count=20&seed=a", "", 0},
    {"WSL", "GET", "/puzzles?size=5&steps=10&unique&count=20&seed=1&max_nodes=400000", "", 0},
    {"WS", "GET", "/puzzles?size=6&count=20&seed=a", "", 0},
    {"WS", "GET", "/puzzles?size=8&steps=16&unique&seed=1", "", 0},
    {"WL", "GET", "/puzzles?size=8&steps=16&unique&count=20&seed=1&max_nodes=600000", "", 0},

    {"W", "GET", "/check", "", 0},
    {"WS", "POST", "/check", RESULT(SAMPLE, "5"), 0},
    {"WS", "POST", "/check", RESULT(SAMPLE, "6"), 0},
    {"WSC", "POST", "/check", RESULT("BWOBBWWOWBWBWBBW", "9"), 0},
};

static struct call call_number(int number, struct buffer *body)
{
    int copies = calls[number].copies;
    buffer_add_text(body, copies > 0 ? "{\"boards\":[" : calls[number].body);
    for (int left = copies; left > 0; left--) {
        buffer_add_text(body, calls[number].body);
        buffer_add_text(body, left > 1 ? "," : "]}");
    }
    return call_of(calls[number].method, calls[number].target, buffer_string(body));
}

START_TEST(a_call_goes_through_its_lanes_and_they_leave_no_trace)
{
    struct buffer body = {0};
    struct call tried = call_number(_i, &body);
    struct call direct = tried;
    char lanes[8] = "W";
    long before = allocations_outstanding();
    for (size_t tries = 1; !api_try(&tried, NULL); tries++) {
        EXPECT(allocations_outstanding() == before, "a deferred call holds memory");
        EXPECT(tries < sizeof lanes - 1, "the call goes round: %s", lanes);
        lanes[tries] = "WSCL"[tried.lane];
    }
    ck_assert_str_eq(lanes, calls[_i].lanes);

    api_answer(&direct);
    EXPECT(strcmp(tried.reply.body, direct.reply.body) == 0, "the replies differ");
    ck_assert_uint_eq(tried.reply.status, direct.reply.status);
    ck_assert_int_eq(tried.reply.header_count, direct.reply.header_count);
    ck_assert_uint_eq(tried.work.nodes, direct.work.nodes);
    ck_assert_int_eq(tried.failed_boards, direct.failed_boards);
    ck_assert_int_eq(tried.stopped_searches, direct.stopped_searches);
    reply_free(&tried.reply);
    reply_free(&direct.reply);
    buffer_free(&body);
}
END_TEST

static const struct {
    const char *method;
    const char *target;
    const char *body;
    const char *expected;
} interruptible[] = {
    {"POST", "/solve?size=5&include_stats", EASY, "\"solvable\":true"},
    {"POST", "/solve/batch", "[\"" SAMPLE "\"]", "\"steps\":5"},
    {"GET", "/puzzles?size=5&steps=3&seed=a", "", "\"steps\":3"},
    {"POST", "/check", RESULT(SAMPLE, "6"), "\"failed\":1"},
};

START_TEST(an_interrupted_call_can_be_tried_again)
{
    struct call call =
        call_of(interruptible[_i].method, interruptible[_i].target, interruptible[_i].body);
    call.lane = LANE_LONG;
    atomic_bool interrupted = true;
    long before = allocations_outstanding();
    bool answered = api_try(&call, &interrupted);
    EXPECT(allocations_outstanding() == before, "an interrupted call holds memory");
    ck_assert(!answered && call.lane == LANE_LONG);
    ck_assert(api_try(&call, NULL));
    EXPECT_CONTAINS(call.reply.body, interruptible[_i].expected);
    ck_assert_int_eq(call.stopped_searches, 0);
    reply_free(&call.reply);
}
END_TEST

TEST_GROUP("api", "work")
{
    tcase_add_loop_test(tests, a_call_goes_through_its_lanes_and_they_leave_no_trace, 0,
                        COUNT_OF(calls));
    tcase_add_loop_test(tests, an_interrupted_call_can_be_tried_again, 0, COUNT_OF(interruptible));
}
