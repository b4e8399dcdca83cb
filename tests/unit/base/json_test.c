#include <cJSON.h>
#include <limits.h>

#include "lib/base/fact.h"
#include "lib/base/json.h"
#include "lib/base/text.h"
#include "unit/support.h"

static const char nested[] =
    "[{\"a\":[],\"b\":\"{\",\"c\":{}},[null,true,false],\"[\",9,10,-9223372036854775808]";

static void write_nested(struct buffer *out)
{
    json_begin_array(out, NULL);
    json_begin_object(out, NULL);
    json_begin_array(out, "a");
    json_end_array(out);
    json_add_string(out, "b", "{");
    json_begin_object(out, "c");
    json_end_object(out);
    json_end_object(out);
    json_begin_array(out, NULL);
    json_add_null(out, NULL);
    json_add_boolean(out, NULL, true);
    json_add_boolean(out, NULL, false);
    json_end_array(out);
    json_add_string(out, NULL, "[");
    json_add_number(out, NULL, 9);
    json_add_number(out, NULL, 10);
    json_add_number(out, NULL, LLONG_MIN);
    json_end_array(out);
}

START_TEST(commas_stand_between_values)
{
    struct buffer out = {0};
    write_nested(&out);
    ck_assert_str_eq(buffer_string(&out), nested);
    buffer_free(&out);
}
END_TEST

START_TEST(nothing_is_written_past_the_room)
{
    for (size_t size = 1; size < sizeof nested; size++) {
        char room[sizeof nested];
        memset(room, '#', sizeof room);
        struct buffer out = buffer_over(room, size);
        write_nested(&out);
        ck_assert_int_eq(out.state, BUFFER_FULL);
        ck_assert(strncmp(buffer_string(&out), nested, out.length) == 0 && room[size] == '#');
    }
}
END_TEST

static void expect_escaped_as_by_cjson(const char *bytes)
{
    cJSON *string = cJSON_CreateString(bytes);
    char *expected = cJSON_PrintUnformatted(string);
    struct buffer out = {0};
    json_add_string(&out, NULL, bytes);
    ck_assert_str_eq(buffer_string(&out), expected);
    buffer_free(&out);
    cJSON_free(expected);
    cJSON_Delete(string);
}

START_TEST(strings_are_escaped_as_cjson_escapes_them)
{
    char bytes[0x80] = "";
    for (int i = 1; i < 0x80; i++) {
        bytes[i - 1] = (char)i;
        /* Plain text is passed eight bytes at a time, so each byte is tried in every place. */
        for (int place = 0; place < 17; place++) {
            char text[] = "abcdefghijklmnopq棋盘";
            text[place] = (char)i;
            expect_escaped_as_by_cjson(text);
        }
    }
    expect_escaped_as_by_cjson(bytes);
}
END_TEST

START_TEST(facts_become_members)
{
    static const char *const words[] = {"a", "b"};
    struct buffer out = {0};
    facts_add_members(&out, FACTS(fact_quote("q", "\"\\\xFF"), fact_character("c", 0),
                                  fact_character("d", TEXT_BAD_BYTE + 0xFE), NO_FACT,
                                  fact_literal("l", "-1.5"), fact_phrase("t", "term.colon"),
                                  fact_message("m", NULL), fact_list("w", words, 2)));
    ck_assert_str_eq(buffer_string(&out),
                     "\"q\":\"\\\"\\\\\uFFFD\",\"c\":\"\\u0000\",\"d\":\"\uFFFD\","
                     "\"byte\":254,\"l\":-1.5,\"t\":\"colon\",\"w\":[\"a\",\"b\"]");
    buffer_free(&out);
}
END_TEST

TEST_GROUP("base", "json")
{
    tcase_add_test(tests, commas_stand_between_values);
    tcase_add_test(tests, nothing_is_written_past_the_room);
    tcase_add_test(tests, strings_are_escaped_as_cjson_escapes_them);
    tcase_add_test(tests, facts_become_members);
}
