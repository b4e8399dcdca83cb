#include <cJSON.h>
#include <stdlib.h>

#include "lib/input/json_check.h"
#include "unit/api/ask.h"
#include "unit/input/pieces.h"

/* By RFC 8259's grammar. NULL for valid text; otherwise a part of the refusal. */
static const char *const texts[][2] = {
    {" {\t`a` : [ ] ,\r\n`b`:{ }} ", NULL},
    {"[0,-0,10,1.5,-2e3,2E+3,2.0e-3,true,false,null]", NULL},
    {"`\\`\\\\\\/\\b\\f\\n\\r\\t\\u00e9\\uD83D\\ude42 é 🙂\x7F`", NULL},
    {"[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]", NULL},
    {"[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]", "deeper than 16 levels at byte offset 16"},
    {"[01]", "'1' at byte offset 2; expected ',' or ']'"},
    {"[1.]", "offset 3; expected a digit"},
    {"[-]", "offset 2; expected a digit"},
    {"[1e]", "offset 3; expected a digit"},
    {"[+1]", "offset 1; expected a JSON value"},
    {"[1000000000000000000000000000000000000000000000000000000000000000]", "very long number"},
    {"[True]", "'T' at byte offset 1"},
    {"[`a`,]", "']' at byte offset 5"},
    {"{`a` 1}", "offset 5; expected ':'"},
    {"{`a`:1 `b`:2}", "offset 7; expected ',' or '}'"},
    {"{`a", "the end of the body at byte offset 3"},
    {"`\\", "broken escape at byte offset 1"},
    {"`\\x`", "broken escape"},
    {"`\\uZZZZ`", "broken escape"},
    {"`\\u12`", "broken escape"},
    {"`\\uDE42`", "half of a surrogate pair"},
    {"`\\uD83Dx`", "half of a surrogate pair"},
    {"`\\uD83D\\n`", "half of a surrogate pair"},
    {"`a\nb`", "U+000A at byte offset 2"},
    {"`\xFF`", "byte 0xFF (not UTF-8) at byte offset 1"},
    {"{“a”:1}", "'“' (U+201C)"},
    {"{`a`:'b'}", "shell quoting"},
    {"{\\`a\\`:1}", "shell quoting"},
};

static bool check_in_pieces(const char *text, size_t piece, struct problem *problem)
{
    struct source source = {.problem = problem};
    struct json_check check;
    open_in_pieces(&source, text, piece);
    bool valid = json_check(&check, &source, skip_classes(&source, source.first, IS_SPACE));
    /* The hint about shell quoting looks at all that is at hand. */
    while (source_read_more(&source)) {
    }
    return valid || json_fail(&check);
}

START_TEST(json_is_judged_strictly)
{
    char *text = with_quotes(texts[_i][0]);
    struct problem problem;
    bool valid = check_in_pieces(text, strlen(text), &problem);
    for (size_t piece = 1; piece < strlen(text); piece++) {
        struct problem same;
        ck_assert(check_in_pieces(text, piece, &same) == valid);
        ck_assert(valid || strcmp(message_text(&same.message, LANGUAGE_ENGLISH).text,
                                  message_text(&problem.message, LANGUAGE_ENGLISH).text) == 0);
    }
    if (texts[_i][1] == NULL) {
        ck_assert_msg(valid, "%s", message_text(&problem.message, LANGUAGE_ENGLISH).text);
        cJSON *json = cJSON_Parse(text);
        ck_assert_ptr_nonnull(json);
        cJSON_Delete(json);
    } else {
        ck_assert(!valid && reason_wordings[problem.reason].code == PROBLEM_INVALID_JSON);
        EXPECT_CONTAINS(message_text(&problem.message, LANGUAGE_ENGLISH).text, texts[_i][1]);
    }
    free(text);
}
END_TEST

TEST_GROUP("input", "json_check")
{
    tcase_add_loop_test(tests, json_is_judged_strictly, 0, COUNT_OF(texts));
}
