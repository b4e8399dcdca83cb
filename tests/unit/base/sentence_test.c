#include "lib/base/sentence.h"
#include "lib/base/text.h"
#include "unit/support.h"

static const char *const words[] = {"a", "b", "c"};

static const char *const patterns[][2] = {
    {"${one:cell}, ${nine:cell}, ${minus}", "1 cell, 9 cells, -3"},
    {"${one@nth_row}, ${row@nth_row}, ${one:from_one}", "second row, 10th row, 2"},
    {"${color@color} ${phrase}", "White 10th row"},
    {"${none}; ${two}; ${three}", "none; a or b; a, b or c"},
    {"${stones}; ${stones:bare}", "8 black, 6 white and 2 blank; 8, 6 and 2"},
    {"x<, ${unknown}>y<, ${one}>${unknown}", "xy, 1"},
    {"<${one} ${unknown}|${nine}|${one}>!", "9!"},
    {"<${unknown}|neither>", "neither"},
    {"${text}", "'<${one}|\uFFFD>'"},
    {"${path}", "<${one}\uFFFD \uFFFD"},
    {"a|b > $1 \\n \\<\\${one} <\\|\\>>", "a|b > $1 \\n <${one} |>"},
    {"<never closed", "never closed"},
};

START_TEST(patterns_are_filled)
{
    char room[100];
    struct buffer out = buffer_over(room, sizeof room);
    sentence_add(&out, LANGUAGE_ENGLISH, patterns[_i][0],
                 FACTS(fact_number("one", 1), fact_number("nine", 9), fact_number("minus", -3),
                       fact_number("row", 9), fact_word("color", "W"),
                       fact_phrase("phrase", "nth_row.other"), fact_list("none", words, 0),
                       fact_list("two", words, 2), fact_list("three", words, 3),
                       fact_stones("stones", (struct stone_counts){8, 6, 2}),
                       fact_quote("text", "<${one}|\n>"), fact_word("path", "<${one}\033\t\xFF"),
                       fact_if(false, fact_number("unknown", 0))));
    ck_assert_str_eq(buffer_string(&out), patterns[_i][1]);
}
END_TEST

static const struct {
    int32_t character;
    const char *name;
} characters[] = {
    {'X', "'X'"},
    {0x412, "'В' (U+0412)"},
    {0, "a NUL character"},
    {0x1B, "the control character U+001B"},
    {0x9B, "the control character U+009B"},
    {0x202E, "the control character U+202E"},
    {0x2066, "the control character U+2066"},
    {TEXT_BAD_BYTE + 0xFF, "byte 0xFF (not UTF-8)"},
};

START_TEST(characters_are_named)
{
    struct sentence named =
        sentence_of(LANGUAGE_ENGLISH, "${c}", FACTS(fact_character("c", characters[_i].character)));
    ck_assert_str_eq(named.text, characters[_i].name);
}
END_TEST

START_TEST(the_catalogue_is_in_the_order_that_its_search_needs)
{
    for (size_t i = 1; i < catalogue_count; i++) {
        ck_assert_str_lt(catalogue[i - 1].key, catalogue[i].key);
    }
}
END_TEST

START_TEST(a_sentence_is_cut_between_characters)
{
    char room[12];
    struct buffer out = buffer_over(room, sizeof room);
    sentence_add(&out, LANGUAGE_ENGLISH, "${b} ${a}!",
                 FACTS(fact_word("a", "棋棋棋棋"), fact_number("b", 12)));
    ck_assert_str_eq(buffer_string(&out), "12 棋棋");
    ck_assert_int_eq(out.state, BUFFER_FULL);
    buffer_free(&out);
}
END_TEST

START_TEST(a_message_outlives_its_facts_and_its_place)
{
    char word[] = "one";
    const char *list[] = {word, "two"};
    struct message first;
    message_set(&first, "${word} ${list}",
                FACTS(fact_word("word", word), fact_list("list", list, 2)));
    struct message copy = first;
    memset(&first, 0, sizeof first);
    word[0] = '?';

    struct message outer;
    message_set(&outer, "(${inner})", FACTS(fact_message("inner", &copy)));
    struct sentence english = message_text(&outer, LANGUAGE_ENGLISH);
    struct sentence chinese = message_text(&outer, LANGUAGE_CHINESE);
    ck_assert_str_eq(english.text, "(one one or two)");
    ck_assert_str_eq(chinese.text, "(one one 或 two)");
}
END_TEST

START_TEST(a_message_leaves_out_what_it_has_no_room_for)
{
    char text[2 * MESSAGE_TEXTS_SIZE] = "";
    memset(text, 'x', sizeof text - 1);
    struct message message;
    message_set(&message, "<${word}|lost> ${quote}<${last}>",
                FACTS(fact_word("word", text), fact_quote("quote", text)));
    for (int i = 1; i < MESSAGE_FACTS_MAX; i++) {
        message_add_facts(&message, FACTS(fact_number("filler", i)));
    }
    message_add_facts(&message, FACTS(fact_number("last", 1)));
    struct sentence said = message_text(&message, LANGUAGE_ENGLISH);
    struct sentence direct =
        sentence_of(LANGUAGE_ENGLISH, "lost ${quote}", FACTS(fact_quote("quote", text)));
    ck_assert_str_eq(said.text, direct.text);
}
END_TEST

TEST_GROUP("base", "sentence")
{
    tcase_add_loop_test(tests, patterns_are_filled, 0, COUNT_OF(patterns));
    tcase_add_loop_test(tests, characters_are_named, 0, COUNT_OF(characters));
    tcase_add_test(tests, the_catalogue_is_in_the_order_that_its_search_needs);
    tcase_add_test(tests, a_sentence_is_cut_between_characters);
    tcase_add_test(tests, a_message_outlives_its_facts_and_its_place);
    tcase_add_test(tests, a_message_leaves_out_what_it_has_no_room_for);
}
