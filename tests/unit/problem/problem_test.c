/* Facts as a sentence and as JSON members. */
#include <cJSON.h>

#include "lib/base/json_string.h"
#include "lib/base/text.h"
#include "lib/problem/problem.h"
#include "lib/problem/sentence.h"
#include "unit/support.h"

static const char *const words[] = {"a", "b", "c"};

static const char *const patterns[][2] = {
    {"${one:cell}, ${nine:cell}", "1 cell, 9 cells"},
    {"${one:ordinal} ${nine:ordinal} ${one:from_one}", "second 10th 2"},
    {"${none}; ${two}; ${three}", "none; a or b; a, b or c"},
    {"${stones}; ${stones:bare}", "8 black, 6 white and 2 blank; 8, 6 and 2"},
    {"x<, ${unknown}>y<, ${one}>", "xy, 1"},
    {"<${one} ${unknown}|${nine}|${one}>!", "9!"},
    {"<${unknown}|neither>", "neither"},
    {"${text}", "'<${one}|\uFFFD>'"},
};

START_TEST(patterns_are_filled)
{
    char sentence[100];
    sentence_write(patterns[_i][0],
                   FACTS(fact_number("one", 1), fact_number("nine", 9), fact_list("none", words, 0),
                         fact_list("two", words, 2), fact_list("three", words, 3),
                         fact_stones("stones", (struct stone_counts){8, 6, 2}),
                         fact_quote("text", "<${one}|\n>"),
                         fact_if(false, fact_number("unknown", 0))),
                   sentence, sizeof sentence);
    ck_assert_str_eq(sentence, patterns[_i][1]);
}
END_TEST

START_TEST(members_are_json)
{
    char members[200];
    facts_write_members(FACTS(fact_quote("q", "\"\\\xFF"), fact_character("c", 0),
                              fact_character("d", TEXT_BAD_BYTE + 0xFE), fact_literal("l", "-1.5"),
                              fact_term("t", TERM_COLON), fact_list("w", words, 2)),
                        members, sizeof members);
    ck_assert_str_eq(members, ",\"q\":\"\\\"\\\\\uFFFD\",\"c\":\"\\u0000\",\"d\":\"\uFFFD\","
                              "\"byte\":254,\"l\":-1.5,\"t\":\"colon\",\"w\":[\"a\",\"b\"]");
}
END_TEST

START_TEST(what_does_not_fit_is_left_out_whole)
{
    char room[16];
    struct facts facts = FACTS(fact_word("a", "棋棋棋棋棋棋"), fact_number("b", 12));
    facts_write_members(facts, room, sizeof room);
    ck_assert_str_eq(room, ",\"b\":12");
    sentence_write("${b} ${a} ${b}", facts, room, sizeof room);
    ck_assert_str_eq(room, "12 ");
}
END_TEST

START_TEST(strings_are_escaped_as_cjson_escapes_them)
{
    char bytes[0x80] = "";
    for (int i = 1; i < 0x80; i++) {
        bytes[i - 1] = (char)i;
    }
    cJSON *string = cJSON_CreateString(bytes);
    char *expected = cJSON_PrintUnformatted(string);
    struct buffer out = {0};
    json_string_render(&out, bytes);
    ck_assert_str_eq(buffer_string(&out), expected);
    buffer_free(&out);
    cJSON_free(expected);
    cJSON_Delete(string);
}
END_TEST

START_TEST(the_fixed_bodies_match_the_table)
{
    enum reason reason = _i == 0 ? REASON_OUT_OF_MEMORY : REASON_BUFFERS_FULL;
    struct problem problem;
    problem_set(&problem, reason, NO_FACTS);
    struct buffer out = {0};
    problem_render(&out, &problem);
    buffer_add_char(&out, '\n');
    ck_assert_str_eq(buffer_string(&out), problem_fixed_body(reason));
    buffer_free(&out);
}
END_TEST

TEST_GROUP("problem", "problem")
{
    tcase_add_loop_test(tests, patterns_are_filled, 0, COUNT_OF(patterns));
    tcase_add_test(tests, members_are_json);
    tcase_add_test(tests, what_does_not_fit_is_left_out_whole);
    tcase_add_test(tests, strings_are_escaped_as_cjson_escapes_them);
    tcase_add_loop_test(tests, the_fixed_bodies_match_the_table, 0, 2);
}
