/* Each endpoint's own fields and shapes. The expected replies were worked out from the rules. */
#include "unit/api/ask.h"

#define BLOCKED "OOWW/WWWB/WBBB/WBBB"
#define CELL(row, col) "{`row`:" #row ",`col`:" #col "}"
#define SLIDE(a, b, c, d) "{`from`:" CELL(a, b) ",`to`:" CELL(c, d) "}"
/* Black wins at once with WINNER. White's only move is FORCED. */
#define ATTEMPT(moves) "{`board`:`BBBO/WWWB/WBOB/WWBW`,`moves`:[" moves "]}"
#define WINNER SLIDE(1, 3, 0, 3)
#define FORCED SLIDE(1, 2, 2, 2)

static const struct example examples[] = {
    {"POST /solve?turn=B&include_moves", BLOCKED, 200,
     "{`solvable`:false,`steps`:null,`moves`:[],`lines`:[]}"},
    {"POST /solve?include_moves", "OOWW/WWWW/WBBB/BBBB", 200,
     "`moves`:[],`lines`:[{`color`:`B`,`cells`:[" CELL(3, 0) "," CELL(3, 1)},
    {"POST /solve?include_moves", "OOWW/WWWW/WBBB/BBBB", 200, "]},{`color`:`W`,`cells`:["},
    {"POST /solve?include_moves", SAMPLE, 200,
     "`moves`:[{`color`:`B`,`from`:" CELL(1, 3) ",`to`:" CELL(0, 3) ",`board`:[`BWBB`,`WBWO`,"},

    {"POST /solve/batch", "{`boards`:[]}", 200, "{`results`:[]}"},
    {"POST /solve/batch", "{`turn`:`B`,`bo\\u0061rds` : [ `" BLOCKED "` ,\n" SAMPLE_ROWS " ] }",
     200, "{`results`:[{`solvable`:false,`steps`:null},{`solvable`:true,`steps`:5}]}"},
    {"POST /solve/batch", "{`boards`:[null,-1.5e3]}", 200, "the item at index 1 is -1.5e3;"},
    {"POST /solve/batch", "{`turn`:[`B`],`boards`:[]}", 422, "turn is an array"},
    {"POST /solve/batch", "{`boards`:[1],`boards`:[]}", 422, "repeated field 'boards'"},
    {"POST /solve/batch", "{`boards`:[`" BLOCKED "`,7," SAMPLE_ROWS "],`turn`:`b`}", 200,
     "[{`solvable`:false,`steps`:null},{`error`:{`title`:`Invalid field`,`status`:422,"
     "`code`:`invalid_field`,`pointer`:`/boards/1`"},
    {"POST /solve/batch", "{`boards`:[" SAMPLE_ROWS "],`include_moves`:true}", 200, "`moves`:[{"},
    {"POST /solve/batch", "{`boards`:`" SAMPLE "`}", 422, "expected an array"},
    {"POST /solve/batch", "{`boards`:[],`turn`:1}", 422, "`/turn`"},
    {"POST /solve/batch", "{`boards`:[],`include_moves`:1}", 422, "`/include_moves`"},
    {"POST /solve/batch", "{`boards`:[],`algorithm`:`bfs`}", 422, "unknown field 'algorithm'"},

    {"POST /analyze", SAMPLE, 200, "`steps`:5,`lines`:[],`solutions`:4,`legal_moves`:[{"},
    {"POST /analyze?turn=W", BLOCKED, 200,
     "`solvable`:false,`steps`:null,`optimal`:false}],`board`:[`OOWW`,`WWWB`,`WBBB`,`WBBB`]}"},
    {"POST /analyze", "", 400, "empty_body"},
    {"POST /analyze", "BWBO", 422, "invalid_board"},
    {"POST /analyze?turn=x", SAMPLE, 422, "`/turn`"},

    {"POST /verify", ATTEMPT(WINNER), 200,
     "{`legal`:true,`solved`:true,`optimal`:true,`steps`:1,`best_steps`:1,"
     "`board`:[`BBBB`,`WWWO`,`WBOB`,`WWBW`]}"},
    {"POST /verify", ATTEMPT(FORCED "," WINNER), 200, "`solved`:true,`optimal`:false,`steps`:2"},
    {"POST /verify", ATTEMPT(FORCED), 200, "`legal`:true,`solved`:false,`optimal`:false"},
    {"POST /verify", ATTEMPT(WINNER "," FORCED), 200, "`index`:1,`code`:`already_won`"},
    {"POST /verify", ATTEMPT(SLIDE(0, 3, 1, 3) "," WINNER), 200, "`index`:0,`code`:`no_stone`"},
    {"POST /verify?turn=W", ATTEMPT(WINNER), 200, "`index`:0,`code`:`wrong_turn`"},
    {"POST /verify", ATTEMPT(SLIDE(1, 0, 0, 3)), 200, "`code`:`not_adjacent`"},
    {"POST /verify", ATTEMPT(SLIDE(0, 0, 0, 1)), 200, "`code`:`occupied`"},
    {"POST /verify", ATTEMPT("1"), 422, "`/moves/0`,`detail`:`the item at index 0 is 1"},
    {"POST /verify", ATTEMPT("{}"), 422, "`/moves/0/from`,`detail`:`from is missing"},
    {"POST /verify", ATTEMPT("{`form`:1}"), 422, "`/moves/0/form`"},
    {"POST /verify", ATTEMPT("{`from`:{`x`:1}}"), 422, "'x'; expected row or col"},
    {"POST /verify", ATTEMPT("{`from`:{`row`:1}}"), 422, "`/moves/0/from/col`"},
    {"POST /verify", ATTEMPT(WINNER "," SLIDE(0, 0, 4, 0)), 422,
     "`/moves/1/to/row`,`detail`:`row is 4; expected a whole number from 0 to 3`"},
    {"POST /verify", ATTEMPT(SLIDE(0, -1, 0, 0)), 422, "col is -1"},
    {"POST /verify", ATTEMPT(SLIDE(0, 1.5, 0, 0)), 422, "col is 1.5"},
    {"POST /verify", ATTEMPT(SLIDE(1e999, 0, 0, 0)), 422, "`/moves/0/from/row`"},
    {"POST /verify", "{`moves`:[]}", 422, "board is missing"},
    {"POST /verify", "{`board`:`" SAMPLE "`}", 422, "moves is missing"},
    {"POST /verify?turn=x", ATTEMPT(""), 422, "`/turn`"},

    {"GET /puzzles?steps=7&count=128&seed=%22%E6%A3%8B%0A", "", 200, "{`seed`:`\\`棋\\n`,"},
    {"GET /puzzles?steps=7&count=129", "", 422, "at most 128"},
    {"GET /puzzles?steps=8", "", 422, "`no_such_puzzle`,`detail`:`0 boards match"},
    {"GET /puzzles?count=1001", "", 422, "`too_many`"},
    {"GET /puzzles?count=0", "", 422, "'0'; expected a whole number, 1 or more"},
    {"GET /puzzles?steps=-1", "", 422, "`/steps`"},
    {"GET /puzzles?min_steps=x", "", 422, "`/min_steps`"},
    {"GET /puzzles?max_steps=", "", 422, "`/max_steps`"},
    {"GET /puzzles?unique=2", "", 422, "`/unique`"},
    {"GET /puzzles?steps=3&max_steps=4", "", 422, "`/steps`,`detail`:`found both"},
    {"GET /puzzles?min_steps=5&max_steps=4", "", 422, "`/min_steps`"},
    {"GET /puzzles?size=9", "", 422, "size is '9'; expected a whole number from 4 to 8"},

    {"GET /stats", "", 200,
     "{`boards`:411840,`by_steps`:[141536,104256,58096,74512,23184,9248,880,128]}"},
    {"GET /healthz", "", 200, "{`status`:`ok`,`version`:`"},
};

START_TEST(endpoints_give_their_replies)
{
    check_example(&examples[_i]);
}
END_TEST

START_TEST(health_fails_while_stopping)
{
    service_stopping = true;
    check_example(&(struct example){"GET /healthz", "", 503, "shutting_down"});
    service_stopping = false;
}
END_TEST

static void check_repeats(const char *line, const char *start, const char *item, int count,
                          unsigned status, const char *expected)
{
    struct buffer body = {0};
    buffer_add_text(&body, start);
    for (int i = 0; i < count; i++) {
        buffer_add_text(&body, item);
        buffer_add_text(&body, i + 1 < count ? "," : "]}");
    }
    check_example(&(struct example){line, buffer_string(&body), status, expected});
    buffer_free(&body);
}

START_TEST(limits_are_exact)
{
    const char *attempt = "{`board`:`" SAMPLE "`,`moves`:[";
    check_repeats("POST /verify", attempt, WINNER, 256, 200, "`steps`:1");
    check_repeats("POST /verify", attempt, WINNER, 257, 422, "257 moves; expected at most 256");
    check_repeats("POST /solve/batch", "{`boards`:[", SAMPLE_ROWS, 10000, 200, "`steps`:5}]}");
    check_repeats("POST /solve/batch", "{`boards`:[", SAMPLE_ROWS, 10001, 422, "10001 boards");
}
END_TEST

TEST_GROUP("api", "endpoint")
{
    tcase_add_loop_test(tests, endpoints_give_their_replies, 0, COUNT_OF(examples));
    tcase_add_test(tests, health_fails_while_stopping);
    tcase_add_test(tests, limits_are_exact);
}
