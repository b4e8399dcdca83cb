/* What all endpoints share: paths, methods, bodies, query strings and fields. */
#include "unit/api/ask.h"

#define FIVE "{`solvable`:true,`steps`:5}\n"
#define WITH(members) "{`board`:`" SAMPLE "`," members "}"
#define LONG_NAME "棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋"

static const struct example examples[] = {
    {"POST //solve/", SAMPLE, 200, FIVE},
    {"POST /%73olve?", SAMPLE, 200, FIVE},
    {"POST http://example.org/solve", SAMPLE, 200, FIVE},
    {"POST /solve%00x", SAMPLE, 404, "'/solve%00x'"},
    {"POST /solve%0", SAMPLE, 404, "not_found"},
    {"POST /solve%zz", SAMPLE, 404, "not_found"},
    {"POST solve", SAMPLE, 404, "not_found"},
    {"GET /\xFF\"\x1B", "", 404, "'/\uFFFD\\`\uFFFD'"},
    {"GET /" LONG_NAME, "", 404, "...'"},
    {"GET /web/nothing.js", "", 404, "a file of the web page"},
    {"GET /web/{file}", "", 404, "a file of the web page"},
    {"PUT /solve", SAMPLE, 405, "'PUT'; expected POST, GET, HEAD or OPTIONS"},
    {"POS /solve", SAMPLE, 405, "method_not_allowed"},

    {"GET /solve?board=BWBO+WBWB%0ABWBW%2fWBWO&_=1&&turn=w", "", 200, FIVE},
    {"GET /solve?board=" SAMPLE, "{`turn`:`B`}", 400, "found a body on a GET"},
    {"POST /solve", "{`turn`:`B`}\n" SAMPLE, 400, "expected nothing after the JSON value"},
    {"GET /solve?board=" SAMPLE "&include_moves=False&include_stats=0", "", 200, FIVE},
    {"GET /solve?board=" SAMPLE "&include_stats&algorithm=BFS", "", 200, "`algorithm`:`bfs`"},
    {"GET /solve?board=" SAMPLE "&include_stats=yes", "", 422, "'yes'; expected true or false"},
    {"GET /solve?board=" SAMPLE "&board=" SAMPLE, "", 422, "repeated field 'board'"},
    {"GET /solve?board=" SAMPLE "%00", "", 422, "'board' holds a NUL"},
    {"GET /solve?%FF", "", 422, "not UTF-8"},
    {"GET /solve?=1", "", 422, "unknown field ''"},
    {"GET /solve?board=", "", 422, "`detail`:`the board has 0 rows"},
    {"GET /solve", "", 422, "`pointer`:`/board`,`detail`:`board is missing"},
    {"GET /stats?x=1", "", 422, "'x'; expected none"},
    {"POST /solve?board=" SAMPLE, "", 200, FIVE},
    {"POST /solve?board=" SAMPLE, SAMPLE, 422, "repeated field 'board'"},
    {"POST /solve?include_moves=1", SAMPLE_ROWS, 200, "`moves`:[{"},
    {"POST /solve?include_moves=true", WITH("`turn`:`B`"), 200, "`moves`:[{"},
    {"POST /solve?turn=B", WITH("`turn`:`B`"), 422, "repeated field 'turn'"},

    {"POST /solve", "`" SAMPLE "`", 200, FIVE},
    {"POST /solve", "\xEF\xBB\xBF\n" SAMPLE_ROWS, 200, FIVE},
    {"POST /solve", "[Sample]\n" SAMPLE, 200, FIVE},
    {"POST /solve", "'" SAMPLE_ROWS "'", 200, FIVE},
    {"POST /solve", "\n", 400, "empty_body"},
    {"POST /solve", "BWBO\nWBXB", 422, "line 2: found 'X'"},
    {"POST /verify", "", 400, "send a JSON object with the field 'board'"},
    {"POST /verify", SAMPLE, 400, "invalid_json"},
    {"POST /solve/batch", "7", 422, "not a JSON object; expected one with the field 'boards'"},

    {"POST /solve", WITH("`turn`:null,`include_moves`:null,`include_stats`:false"), 200, FIVE},
    {"POST /solve", WITH("`turn`:null,`turn`:null"), 422, "repeated field 'turn'"},
    {"POST /solve", WITH("`turn`:`black`"), 422, "the string 'black'; expected any, B or W"},
    {"POST /solve", WITH("`turn`:true"), 422, "turn is true"},
    {"POST /solve", WITH("`turn`:false"), 422, "turn is false"},
    {"POST /solve", WITH("`include_moves`:1"), 422, "include_moves is 1;"},
    {"POST /solve", WITH("`include_stats`:{}"), 422, "include_stats is an object"},
    {"POST /solve", WITH("`algorithm`:[]"), 422, "an array; expected iddfs, iddfs-plain, bfs or"},
    {"POST /solve", WITH("`a/b~\\`\\n`:1"), 422, "`pointer`:`/a~1b~0\\`\\n`"},
    {"POST /solve", WITH("`" LONG_NAME "`:1"), 422, "`invalid_field`,`detail`"},
    {"POST /solve", "{`board`:null}", 422, "board is null"},
    {"POST /solve", "[`BWBO`,[]]", 422, "`/board/1`,`detail`:`the item at index 1 is an array"},
    {"POST /solve", "[`B`,`B`,`B`,`B`,`B`]", 422, "the board has 5 rows"},
    {"POST /solve", "[`" SAMPLE "`]", 422, "the board has 1 row;"},
    {"POST /solve", "[`BBBB`,`BBBB`,`BBBB`,`BBBB`]", 422, "`/board`,`detail`:`the board has 16"},
    {"POST /solve", "[`BWBO`,`WBW`,`BWBW`,`WBWO`]", 422,
     "{`title`:`Invalid board`,`status`:422,`code`:`invalid_board`,`pointer`:`/board/1`,"
     "`detail`:`the second row has 3 cells; expected "
     "4`,`type`:`urn:fourline:problem:invalid_board`,"},
};

START_TEST(requests_get_their_replies)
{
    check_example(&examples[_i]);
}
END_TEST

static const struct {
    const char *line;
    unsigned status;
    const char *header;
    const char *value;
} headers[] = {
    {"GET /stats", 200, "Cache-Control", "public, max-age=3600"},
    {"HEAD /puzzles?seed=1", 200, "Cache-Control", "public, max-age=3600"},
    {"GET /puzzles", 200, "Cache-Control", "no-store"},
    {"GET /healthz", 200, "Cache-Control", "no-store"},
    {"GET /metrics", 200, "Content-Type", "text/plain; version=0.0.4; charset=utf-8"},
    {"POST /solve?board=" SAMPLE, 200, "Cache-Control", ""},
    {"GET /?utm_source=x", 200, "Content-Type", "text/html; charset=utf-8"},
    {"GET http://example.org", 200, "Cache-Control", "no-cache"},
    {"GET /openapi.yaml", 200, "Content-Type", "application/yaml"},
    {"GET /verify", 405, "Allow", "POST, OPTIONS"},
    {"OPTIONS /stats", 204, "Access-Control-Allow-Methods", "GET, HEAD, OPTIONS"},
    {"OPTIONS /nothing", 204, "Allow", ""},
};

START_TEST(replies_carry_their_headers)
{
    struct reply reply = ask_with(headers[_i].line, "", 0, NULL);
    ck_assert_uint_eq(reply.status, headers[_i].status);
    ck_assert_str_eq(header_of(&reply, headers[_i].header), headers[_i].value);
    reply_free(&reply);
}
END_TEST

START_TEST(a_body_over_the_limit_is_refused_unread)
{
    ck_assert_uint_eq(route_body_limit(route_find("/solve")), 65536);
    ck_assert_uint_eq(route_body_limit(route_find("/solve/batch")), 2097152);
    ck_assert_uint_eq(route_body_limit(NULL), 65536);
    struct reply reply = ask_with("GET /solve", NULL, 65537, NULL);
    ck_assert_uint_eq(reply.status, 413);
    ck_assert_str_eq(header_of(&reply, "Cache-Control"), "no-store");
    reply_free(&reply);
}
END_TEST

TEST_GROUP("api", "request")
{
    tcase_add_loop_test(tests, requests_get_their_replies, 0, COUNT_OF(examples));
    tcase_add_loop_test(tests, replies_carry_their_headers, 0, COUNT_OF(headers));
    tcase_add_test(tests, a_body_over_the_limit_is_refused_unread);
}
