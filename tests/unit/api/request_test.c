/* What all endpoints share: paths, methods, bodies, query strings and fields. */
#include <stdlib.h>

#include "unit/api/ask.h"

#define FIVE "{`solvable`:true,`steps`:5}\n"
#define ONE_FIVE "[{`solvable`:true,`steps`:5}]"
#define TWO_FIVES "[{`solvable`:true,`steps`:5},{`solvable`:true,`steps`:5}]"
#define EIGHT_BY_EIGHT                                                                             \
    "[`BBBBBBBB`,`BBBBBBBB`,`BBBBBBBB`,`BBBBBBBO`,`WWWWWWWO`,`WWWWWWWW`,`WWWWWWWW`,`WWWWWWWW`]"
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
    {"GET /web/nothing.js", "", 404, "on this server"},
    {"GET /web/{file}", "", 404, "on this server"},
    {"PUT /solve", SAMPLE, 405, "'PUT'; expected POST, GET, HEAD or OPTIONS"},
    {"POS /solve", SAMPLE, 405, "method_not_allowed"},

    {"GET /solve?board=BWBO+WBWB%0ABWBW%2fWBWO&_=1&&turn=w", "", 200, FIVE},
    {"GET /solve?board=" SAMPLE, "{`turn`:`B`}", 400, "found a body on a GET"},
    {"POST /solve", "{`turn`:`B`}\n" SAMPLE, 400, "expected nothing after the JSON value"},
    {"GET /solve?board=" SAMPLE "&include_moves=False&include_stats=0", "", 200, FIVE},
    {"GET /solve?board=" SAMPLE "&include_stats&algorithm=BFS", "", 200, "`algorithm`:`bfs`"},
    {"POST /solve?include_board&turn=w", "bwb. wbwb bwbw wbw.", 200,
     "`board`:[`BWBO`,`WBWB`,`BWBW`,`WBWO`],`turn`:`W`}"},
    {"POST /solve?include_board&max_nodes=1", SAMPLE, 422, "`turn`:`any`"},
    {"GET /solve?board=" SAMPLE "&include_stats=yes", "", 422, "'yes'; expected true or false"},
    {"GET /solve?board=" SAMPLE "&board=" SAMPLE, "", 422, "repeated field 'board'"},
    {"GET /solve?board=" SAMPLE "%00", "", 422, "'board' holds a NUL"},
    {"GET /solve?%FF", "", 422, "not UTF-8"},
    {"GET /solve?=1", "", 422, "unknown field ''"},
    {"GET /solve?board=", "", 422, "`detail`:`the board has 0 rows"},
    {"GET /solve", "", 422, "`pointer`:`/board`,`detail`:`board is missing"},
    {"GET /stats?x=1", "", 422, "'x'; expected lang"},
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
    {"POST /solve", "[1,2", 400, "unexpected_end"},
    {"POST /solve", "[01]", 422, "the board has 0 rows"},
    {"POST /solve", "[`BWBO` `WBW` `BWBW` `WBWO`]", 422, "second row has 3 cells"},
    {"POST /solve", "[`BWBO`,`WBWB`,`BWBW`,`WBWO`", 400, "unexpected_end"},
    {"POST /solve", "[`BWBO\\u0000`,`WBWB`,`BWBW`,`WBWO`]", 400, "nul_escape"},
    {"POST /solve", "{'board':'" SAMPLE "'}", 400, "double quotes"},
    {"POST /solve", "Try:\n{`board`:" SAMPLE_ROWS ",}", 400, "offset 44"},
    {"POST /solve", "Try:\n{\n`turn`:`x`,\n`board`:\n" SAMPLE_ROWS "\n}\nThanks", 422, "`/turn`"},
    {"POST /solve", "[`a title`]\n" SAMPLE, 200, FIVE},
    {"POST /solve", "Try:\n[`a`,\n1 2]", 422, "invalid_board"},
    {"POST /solve", "{`board`:`" SAMPLE "`}\n{}", 422, "send them all to /solve/batch"},
    {"POST /solve", "[" SAMPLE_ROWS "," SAMPLE_ROWS "]", 422, "send them all to /solve/batch"},
    {"POST /solve", "[`" SAMPLE "`,`" SAMPLE "`]", 422, "second_board"},
    {"POST /solve", SAMPLE "\n" SAMPLE, 422, "line 2: found a second board"},

    {"POST /solve", "board=BWBO+WBWB%0ABWBW/WBWO&include_moves=False\r\n", 200, FIVE},
    {"POST /solve", "turn=W&board=BWBO\nWBWB\nBWBW\nWBWO", 200, FIVE},
    {"POST /solve", "board=OOWW\nWWWB/WBBB/WBBB\r\nturn=B\n", 200, "`solvable`:false"},
    {"POST /solve", "boards=1\n" SAMPLE, 200, FIVE},
    {"POST /solve?board=" SAMPLE, "turn=x", 422, "`/turn`"},
    {"POST /solve?turn=B", "board=" SAMPLE "&turn=B", 422, "repeated field 'turn'"},
    {"POST /solve", "Board=" SAMPLE, 422, "unknown field 'Board'"},
    {"POST /solve", "id=7\n" SAMPLE, 200, FIVE},
    {"POST /solve", "-- Sample --\n" SAMPLE, 200, FIVE},

    {"POST /solve/batch", SAMPLE SAMPLE, 200, TWO_FIVES},
    {"POST /solve/batch", "boards=" SAMPLE "+" SAMPLE, 200, TWO_FIVES},
    {"POST /solve/batch", "[" SAMPLE_ROWS ",{`board`:`" SAMPLE "`}]", 200, TWO_FIVES},
    {"POST /solve/batch", "`" SAMPLE "`\n" SAMPLE_ROWS "\n", 200, TWO_FIVES},
    {"POST /solve/batch", "One\n" SAMPLE_ROWS "\n# Another\n{`board`:`" SAMPLE "`}", 200,
     TWO_FIVES},
    {"POST /solve/batch", "[]", 200, "{`results`:[]}"},
    {"POST /solve/batch", SAMPLE_ROWS, 200, ONE_FIVE},
    {"POST /solve/batch", "`" SAMPLE "`", 200, ONE_FIVE},
    {"POST /solve/batch", "{`board`:" SAMPLE_ROWS "}", 200, ONE_FIVE},
    {"POST /solve/batch", "{`board`:[" SAMPLE_ROWS "," SAMPLE_ROWS "]}", 200, "second_board"},
    {"POST /solve/batch", SAMPLE_ROWS "\n" WITH("`turn`:`B`"), 200, "`/boards/1/turn`"},
    {"POST /solve/batch", SAMPLE_ROWS "\n{`a`:1}\nnull", 422,
     "`/boards/2`,`detail`:`line 3: found 'null'"},
    {"POST /solve/batch", WITH("`turn`:`B`") "\n" SAMPLE_ROWS, 200, "`/boards/0/turn`"},
    {"POST /solve/batch", "[" SAMPLE_ROWS ",null]", 200, "index 1 is null"},
    {"POST /solve/batch", "[{`id`:`a\\n`,`board`:" SAMPLE_ROWS "}]", 200,
     "`steps`:5,`id`:`a\\n`}]"},
    {"POST /solve/batch", "[{`x`:1,`id`:-1.50}]", 200, "`board`,`id`]},`id`:-1.50}]"},
    {"POST /solve/batch", "[{`id`:null,`board`:" SAMPLE_ROWS "}]", 200, ONE_FIVE},
    {"POST /solve/batch", "[{`id`:[7],`board`:" SAMPLE_ROWS "}]", 200,
     "`/boards/0/id`,`detail`:`id is an array"},
    {"POST /solve/batch", "{`boards`:`" SAMPLE "`}", 422, "a string; expected an array"},
    {"POST /solve/batch", "{`boards`:[],`turn`:`B`}\n" SAMPLE_ROWS, 400, "nothing after the JSON"},
    {"POST /solve/batch", "turn=W&board=" SAMPLE, 200, ONE_FIVE},
    {"POST /solve?turn=W", "White to move\n" SAMPLE, 200, FIVE},
    {"POST /solve?turn=W", "turn=B\n" SAMPLE, 422, "turn_in_text"},
    {"POST /solve", "{`board`:`White to move\\n" SAMPLE "`,`turn`:`W`}", 200, FIVE},
    {"POST /solve/batch", "{`board`:1}\n{`board`:1}x", 400, "found 'x'"},
    {"POST /solve/batch", "{`board`:1}\n{", 400, "unexpected_end"},
    {"POST /solve/batch", "[" SAMPLE_ROWS "," SAMPLE_ROWS, 400, "unexpected_end"},
    {"POST /solve/batch", SAMPLE "\nBWBO\n", 422,
     "`/boards/1`,`detail`:`line 2: the board has 1 row"},
    {"POST /solve/batch?size=6", SAMPLE "\n" SAMPLE, 422, "other_size"},
    {"POST /solve/batch", "boards=", 422, "the board has 0 rows"},
    {"POST /solve/batch", "hello", 422, "the board has 0 rows"},
    {"POST /solve/batch", "[{}]", 200, "index 0 is an object"},
    {"POST /solve/batch", "{}", 422, "boards is missing"},
    {"POST /solve/batch", "`BWBO`", 422, "the board has 1 row"},
    {"POST /solve/batch?boards=" SAMPLE, SAMPLE, 422, "repeated field 'boards'"},
    {"POST /solve/batch", "{`boards`:[],`size`:9}", 422, "`/size`"},
    {"POST /solve", "[`BWBO`,`WBWB`,`BWBW`,`WBWO`,`" SAMPLE SAMPLE "`]", 422, "second_board"},
    {"POST /solve", "[`BBBWO`,`BWWOW`,`BBWWW`,`WBWWB`,`BWBBX`]", 422, "has 5 cells"},
    {"POST /solve", "[`BBBWO`,`BWWOW`,`BBWWW`,`WBWWB`,`BBBBB`]", 422, "has 5 cells"},
    {"POST /solve", "{`" LONG_NAME LONG_NAME "`:1}", 422, "unknown_field"},
    {"POST /check", "{`results`:[{`board`:[`BWBO`,`WBW`,`BWBW`,`WBWO`]}]}", 422,
     "`/results/0/board/1`"},
    {"POST /check", "{`results`:[{`board`:`BWBO`}]}", 422, "`/results/0/board`"},
    {"POST /verify", "", 400, "send a JSON object with the field 'board'"},
    {"POST /verify", "{`board`", 400, "unexpected_end"},
    {"POST /solve", "{`board`:`BWX`}", 422, "found 'BWX'; expected a board"},
    {"POST /solve/batch", WITH("`id`:1") "\n{`id`:2\n" SAMPLE_ROWS, 400, "`line`:3"},
    {"POST /verify", "null", 422, "not_an_object"},
    {"POST /check?results=1", "{}", 422, "results is '1'"},
    {"POST /solve", "{`board`:`" SAMPLE "`}\nnull", 422, "not_a_board"},
    {"POST /solve", SAMPLE_ROWS "\n" SAMPLE_ROWS, 422, "line 2: found a second board"},
    {"POST /solve", SAMPLE "\n{", 400, "unexpected_end"},
    {"POST /solve/batch", "[]\n" SAMPLE_ROWS, 200, "`/boards/0`"},
    {"POST /solve/batch", "{`boards`:[]}\n{`boards`:1}", 200, "unknown field 'boards'"},
    {"POST /verify", SAMPLE, 400, "invalid_json"},
    {"POST /check", "7", 422, "not a JSON object; expected one with the field 'results'"},

    {"POST /solve", WITH("`turn`:null,`include_moves`:null,`include_stats`:false"), 200, FIVE},
    {"POST /solve", WITH("`turn`:null,`turn`:null"), 422, "repeated field 'turn'"},
    {"POST /solve", WITH("`turn`:`black`"), 422, "'black', a string; expected any, B or W"},
    {"POST /solve", WITH("`turn`:true"), 422, "turn is true"},
    {"POST /solve", WITH("`turn`:false"), 422, "turn is false"},
    {"POST /solve", WITH("`include_moves`:1"), 422, "include_moves is 1;"},
    {"POST /solve", WITH("`include_stats`:{}"), 422, "include_stats is an object"},
    {"POST /solve", WITH("`algorithm`:[]"), 422, "an array; expected iddfs, iddfs-plain, bfs or"},
    {"POST /solve", WITH("`a/b~\\`\\n`:1"), 422, "`pointer`:`/a~1b~0\\`\\n`"},
    {"POST /solve", WITH("`" LONG_NAME "`:1"), 422, "`invalid_field`,`detail`"},
    {"POST /solve", "{`board`:null}", 422, "board is null"},
    {"POST /solve", "[`BWBO`,7,`BWBW`,`WBWO`]", 422, "`/board/1`,`detail`:`found '7' in cell 1"},
    {"POST /solve", "[`BWBO`,null,`BWBW`,`WBWO`]", 422, "`/board/1`"},
    {"POST /solve", "[`BWBO`,`WBWB`,`BWBW`,`WBWO`,``]", 200, FIVE},
    {"POST /solve", "[`BWBO\\n`,\r\n\t`W B W B`, `\\u0042WBW`,`WBWO`]", 200, FIVE},
    {"POST /solve/batch?boards=" SAMPLE, "[]", 422, "repeated field 'boards'"},
    {"POST /solve", "[`BWBO`,[]]", 422, "the board has 1 row"},
    {"POST /solve", "[{}]", 422, "not_a_board"},
    {"POST /solve", "[[`BWBO`],[`WBWB`],[`BWBW`],[`WBWO`]]", 200, FIVE},
    {"POST /solve", "[`BWBO`,`WBWB`,`BWBW`,`WBW\\ud83d\\ude42`]", 422, "found '🙂'"},
    {"POST /solve", "`BWBO\\/WBWB\\tBWBW\\r\\nWBW\\b`", 422, "U+0008"},
    {"POST /solve", "[`B`,`B`,`B`,`B`,`B`]", 422, "the first row has 5 cells"},
    {"POST /solve", "[`" SAMPLE "`]", 200, FIVE},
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

START_TEST(a_form_may_not_hide_text_behind_a_nul)
{
    static const char form[] = "board=" SAMPLE "\0&turn=B";
    struct reply reply = ask_with("POST /solve", form, sizeof form - 1, NULL);
    EXPECT_CONTAINS(reply.body, "not_utf8");
    reply_free(&reply);
}
END_TEST

static const struct {
    const char *line;
    const char *parts[3]; /* the middle one is repeated */
    int count;
    const char *expected;
} floods[] = {
    {"POST /solve/batch", {"{`turn`:[0", ",0", "],`boards`:[]}"}, 1000, "turn is an array"},
    {"POST /solve/batch",
     {"{`turn`:{`a`:0", ",`a`:`b`", "},`boards`:[]}"},
     200000,
     "`/turn`,`detail`:`turn is an object"},
    {"POST /solve/batch", {"{", "`a`:`b`,", "`boards`:[]}"}, 200000, "unknown field 'a'"},
    {"POST /solve/batch", {"{`boards`:[0", ",0", "]}"}, 900000, "found 900001 boards"},
    {"POST /solve/batch", {"{`boards`:[{", "`a`:`b`,", "`a`:0}]}"}, 200000, "`/boards/0/a`"},
    {"POST /solve/batch",
     {"{`boards`:[[", "`B`,", "`B`]]}"},
     200000,
     "`/boards/0`,`detail`:`the board has 16 black"},
    {"POST /check", {"{`results`:[{", "`a`:[0],", "`a`:0}]}"}, 20000, "`/results/0/a`"},
    {"POST /solve/batch", {"", SAMPLE "\n", ""}, 10001, "found 10001 boards"},
    {"POST /solve/batch", {"", "[\n", ""}, 500000, "deep_nesting"},
    {"POST /solve/batch", {"Title\n", "[\n", ""}, 500000, "invalid_json"},
    {"POST /solve/batch?size=8&max_nodes=1",
     {"[", EIGHT_BY_EIGHT ",", EIGHT_BY_EIGHT "]"},
     9999,
     "{`results`:[{`solvable`:true"},
};

/* A tree of the whole body would hold an allocation for each value, and many times its memory. */
START_TEST(a_long_body_is_answered_without_a_tree)
{
    enum { ALLOCATIONS_MAX = 1100 };
    struct buffer text = {0};
    buffer_add_text(&text, floods[_i].parts[0]);
    for (int i = 0; i < floods[_i].count; i++) {
        buffer_add_text(&text, floods[_i].parts[1]);
    }
    buffer_add_text(&text, floods[_i].parts[2]);
    char *body = with_quotes(buffer_string(&text));
    char *expected = with_quotes(floods[_i].expected);

    long before = allocations_outstanding();
    allocations_take_peak();
    struct reply reply = ask_with(floods[_i].line, body, text.length, NULL);
    ck_assert_int_le(allocations_take_peak() - before, ALLOCATIONS_MAX);
    EXPECT(strstr(reply.body, expected) != NULL, "expected %s in: %.300s", expected, reply.body);
    reply_free(&reply);
    free(expected);
    free(body);
    buffer_free(&text);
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
    tcase_add_test(tests, a_form_may_not_hide_text_behind_a_nul);
    tcase_add_loop_test(tests, a_long_body_is_answered_without_a_tree, 0, COUNT_OF(floods));
    tcase_add_test(tests, a_body_over_the_limit_is_refused_unread);
}
