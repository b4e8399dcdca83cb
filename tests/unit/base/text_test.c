#include <limits.h>

#include "lib/base/text.h"
#include "unit/support.h"

#define BYTES(literal) literal, sizeof(literal) - 1
#define BAD(byte) (TEXT_BAD_BYTE + (byte))

static const struct {
    const char *bytes;
    size_t length;
    int32_t characters[5]; /* up to the first 0 */
} decodings[] = {
    {BYTES("B"), {'B'}},
    {BYTES("\xC3\xA9\xE5\x9B\x9B\xF0\x9F\x99\x82"), {0xE9, 0x56DB, 0x1F642}},
    {BYTES("\xC0\xAF"), {BAD(0xC0), BAD(0xAF)}},                /* overlong */
    {BYTES("\xE0\x80\xAF"), {BAD(0xE0), BAD(0x80), BAD(0xAF)}}, /* overlong */
    {BYTES("\xED\xA0\x80"), {BAD(0xED), BAD(0xA0), BAD(0x80)}}, /* a surrogate */
    {BYTES("\xF4\x90\x80\x80"), {BAD(0xF4), BAD(0x90), BAD(0x80), BAD(0x80)}},
    {BYTES("\xF5W"), {BAD(0xF5), 'W'}},
    {BYTES("\xE5W"), {BAD(0xE5), 'W'}},
    {BYTES("\xE5\x9B"), {BAD(0xE5), BAD(0x9B)}},
    {BYTES("\xFF\xFEW\0\x3D\xD8\x42\xDE"), {0xFEFF, 'W', 0x1F642}},
    {BYTES("\xFE\xFF\0W\xD8\x3D\xDE\x42"), {0xFEFF, 'W', 0x1F642}},
    {BYTES("\xFF\xFE\x3D\xD8O\0"), {0xFEFF, 0xFFFD, 'O'}},
    {BYTES("\xFF\xFE\x3D\xD8\x3D\xD8"), {0xFEFF, 0xFFFD, 0xFFFD}},
    {BYTES("\xFF\xFE\x42\xDEO"), {0xFEFF, 0xFFFD, BAD('O')}},
    {BYTES("\xFFW"), {BAD(0xFF), 'W'}},
    {BYTES("\xFEW"), {BAD(0xFE), 'W'}},
};

START_TEST(bytes_decode_as_unicode_says_however_they_are_cut)
{
    struct text text = text_of(decodings[_i].bytes, decodings[_i].length, TEXT_UNDECIDED);
    const unsigned char *end = text.end;
    text.end = text.next;
    text.complete = false;
    for (const int32_t *expected = decodings[_i].characters; *expected != 0;) {
        int32_t found = text_next(&text);
        if (found != TEXT_EXHAUSTED) {
            ck_assert_int_eq(found, *expected++);
        } else if (text.end < end) {
            text.end++;
        } else {
            ck_assert(!text.complete);
            text.complete = true;
        }
    }
    ck_assert_ptr_eq(text.next, end);
}
END_TEST

START_TEST(every_character_decodes_back)
{
    for (int32_t character = 1; character <= 0x10FFFF; character++) {
        char utf8[TEXT_UTF8_MAX];
        size_t length = text_encode(character, utf8);
        struct text text = text_of(utf8, length, TEXT_UTF8);
        bool surrogate = character >= 0xD800 && character <= 0xDFFF;
        EXPECT(text_is_valid(utf8, length) != surrogate, "U+%X", (unsigned)character);
        EXPECT(surrogate || text_next(&text) == character, "U+%X", (unsigned)character);
    }
    ck_assert(!text_is_valid(BYTES("a\0b")));
}
END_TEST

START_TEST(chinese_takes_two_columns)
{
    ck_assert_uint_eq(text_width("棋局：B，한"), 11);
    ck_assert_uint_eq(text_width("Jose\u0301 Ω"), 6);
}
END_TEST

START_TEST(only_ascii_letters_match_in_either_case)
{
    ck_assert(text_same_word("IDDFS-z", "iddfs-Z"));
    ck_assert(!text_same_word("bfs", "bf") && !text_same_word("bf", "bfs"));
    ck_assert(!text_same_word("[@", "{`") && !text_same_word("É", "é"));
}
END_TEST

START_TEST(quotes_are_short_and_valid)
{
    char quote[TEXT_QUOTE_SIZE];
    ck_assert_str_eq(text_quote("四\n\xFF", quote), "'四\uFFFD\uFFFD'");
    text_quote("棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋棋", quote);
    ck_assert(text_is_valid(quote, strlen(quote)));
    EXPECT_CONTAINS(quote, "棋...'");
}
END_TEST

START_TEST(numbers_are_digits_alone)
{
    static const char *const refused[] = {"", "-1", "+1", " 1", "1 ", "1.0", "0x1", "1e3"};
    long number = 0;
    for (int i = 0; i < COUNT_OF(refused); i++) {
        ck_assert_msg(!text_to_number(refused[i], &number), "%s", refused[i]);
    }
    ck_assert(text_to_number("0042", &number) && number == 42);
    ck_assert(text_to_number("99999999999999999999999", &number) && number == LONG_MAX);
}
END_TEST

TEST_GROUP("base", "text")
{
    tcase_add_loop_test(tests, bytes_decode_as_unicode_says_however_they_are_cut, 0,
                        COUNT_OF(decodings));
    tcase_add_test(tests, every_character_decodes_back);
    tcase_add_test(tests, chinese_takes_two_columns);
    tcase_add_test(tests, only_ascii_letters_match_in_either_case);
    tcase_add_test(tests, quotes_are_short_and_valid);
    tcase_add_test(tests, numbers_are_digits_alone);
}
