#include <stdio.h>

#include "puzzle/reader.h"
#include "unit/support.h"

#define ROWS "BWBO\nWBWB\nBWBW\nWBWO\n"
#define OTHER "WWOO\nBWWB\nWBWB\nWBBB\n"
#define BOTH SAMPLE " WWOOBWWBWBWBWBBB "

/* Describes what the reader makes of a text that arrives `piece` bytes at a time. */
static void read_all(const char *bytes, size_t piece, char *out, size_t size)
{
    struct text text = text_of(bytes, 0, TEXT_UNDECIDED);
    text.complete = false;
    struct board_reader reader = {0};
    size_t left = strlen(bytes);
    out[0] = '\0';
    for (;;) {
        struct board board;
        struct board_error error;
        enum read_result result = board_reader_next(&reader, &text, &board, &error);
        size_t used = strlen(out);
        if (result == READ_BOARD) {
            snprintf(out + used, size - used, "%s ", grid_of(board).cells);
        } else if (result == READ_MORE) {
            size_t more = left < piece ? left : piece;
            text.complete = more == 0;
            text.end += more;
            left -= more;
        } else {
            if (result == READ_ERROR) {
                snprintf(out + used, size - used, "%zu: %s", error.line, error.message);
            }
            return;
        }
    }
}

static const struct {
    const char *text;
    const char *read;
} streams[] = {
    {"", ""},
    {"\n \n", ""},
    {ROWS OTHER, BOTH},
    {ROWS "\n\n" OTHER "\n", BOTH},
    {"2\n" ROWS OTHER, BOTH},
    {SAMPLE "\r\nWWOO/BWWB/WBWB/WBBB", BOTH},
    {"BWBO WBWB\nBWBW WBWO\n" OTHER, BOTH},
    {"\xEF\xBB\xBF" ROWS "\xEF\xBB\xBF" OTHER, BOTH},
    {"BWBO\n\nWBWB\nBWBW\nWBWO\n" OTHER, BOTH},
    {"BWBO\nWBWB\nBWBW\n\nWBWO\n" OTHER, BOTH},
    {"BWBO\nWBWB\n\nBWBW\nWBWO\n\n" OTHER, BOTH},
    {"ｂｗｂ。\nW\u2009B\u202FW\u200BB\nBWBW\nWBW０", SAMPLE " "},
    {"四子连棋\nSample Input 1\nNo. 10\n-----\nboard_01.txt\n" ROWS, SAMPLE " "},
    {"\xCA\xE4\xC8\xEB #1\n" ROWS, SAMPLE " "}, /* a title in GBK */

    /* Each of these has lost a row, and with the next board's it would pass the count. */
    {"BWBO\nWBWB\nBWBW\n\nWBWO\nBWBO\nWBWB\nBWBW\n", "1: the board has 3 rows; expected 4"},
    {ROWS "\nBWBO\n\nWBWB\nBWBW\nWBWO\nBWBO\n\n", SAMPLE " 6: the board has 1 row; expected 4"},

    {"BWBO\nWBWB\nBWBW\n\nWWBO\nWBWB\nBWBW\n\n" ROWS, "1: the board has 3 rows; expected 4"},
    {"BWBO\nWBWB\nBWBW\n\nWBWO\nBWBO\nWBWB\nBWBW\n" OTHER, "1: the board has 3 rows; expected 4"},

    /* A whole board that is mistyped must not pass for a title either. */
    {"\"BWBO\",\"WBWB\",\"BWBW\",\"WBWO\"\n" OTHER,
     "1: found '\"' in cell 1 of the first row; expected B, W or O"},
    {"XWXO/WXWX/XWXW/WXWO\n" OTHER, "1: found 'X' in cell 1 of the first row; expected B, W or O"},
    {"First line: BWBO\n", "1: found 'F' in cell 1 of the first row; expected B, W or O"},

    {ROWS "BWBO\n", SAMPLE " 5: the board has 1 row; expected 4"},
    {ROWS "Case 2\n" OTHER, SAMPLE " 5: found 'C' in cell 1 of the first row; expected B, W or O"},
    {"BW8O\n", "1: found '8' in cell 3 of the first row; expected B, W or O"},
    {"BWBO # the top\n", "1: found '#' in cell 5 of the first row; expected B, W or O"},
    {"BWBO/WBWB/BXBW/WBWO", "1: found 'X' in cell 2 of the third row; expected B, W or O"},
    {"xWBOWBWBBWBWWxxO", "1: found 'x' in cell 1 of the first row; expected B, W or O"},
    {SAMPLE "!", "1: found '!' in cell 5 of the fourth row; expected B, W or O"},
    {"BWBO\r\n\r\nW\r\n", "3: the second row has 1 cell; expected 4"},
    {"BWBO\r" SAMPLE, "2: the second row has 16 cells; expected 4"},
    {SAMPLE "B", "1: found 17 cells; expected 4 for a row, or 16 for a whole board"},
    {"\nBWBO\nWBWB\nBWBW\nWBWB\n",
     "2: the board has 8 black, 7 white and 1 blank; expected 7, 7 and 2"},
    {"BWBO\nWBWB\nBWBW\nWBWW\n",
     "1: the board has 7 black, 8 white and 1 blank; expected 7, 7 and 2"},
    {"hello", "1: the board has 0 rows; expected 4 (line 1 was skipped as a title, because 'h' is "
              "not B, W or O)"},
};

START_TEST(streams_read_the_same_however_they_are_cut)
{
    for (size_t piece = 1; piece <= strlen(streams[_i].text) + 1; piece++) {
        char read[400];
        read_all(streams[_i].text, piece, read, sizeof read);
        ck_assert_str_eq(read, streams[_i].read);
    }
}
END_TEST

START_TEST(a_long_block_under_a_gap_is_judged_by_its_boards)
{
    char text[1024];
    char *end = stpcpy(text, _i == 0 ? "BWBO\nWBWB\nBWBW\n\nWBWO\n" : "BWBO\nWBWB\nBWBW\n\n");
    for (int i = 0; i < 10; i++) {
        end = stpcpy(end, "WBWO\nBWBO\nWBWB\nBWBW\n" OTHER);
    }
    char read[400];
    read_all(text, 7, read, sizeof read);
    if (_i == 0) {
        ck_assert_uint_eq(strlen(read), 21 * strlen(SAMPLE " "));
    } else {
        ck_assert_str_eq(read, "1: the board has 3 rows; expected 4");
    }
}
END_TEST

START_TEST(a_board_is_ready_as_soon_as_its_last_line_ends)
{
    static const char *const texts[] = {ROWS, "BWBO\rWBWB\rBWBW\rWBWO\r",
                                        "BWBO\n\nWBWB\n\nBWBW\n\nWBWO\n"};
    struct text text = text_of(texts[_i], strlen(texts[_i]), TEXT_UNDECIDED);
    text.complete = false;
    struct board board;
    struct board_error error;
    ck_assert_int_eq(board_reader_next(&(struct board_reader){0}, &text, &board, &error),
                     READ_BOARD);
}
END_TEST

START_TEST(a_single_board_stands_alone)
{
    static const char *const refusals[][2] = {
        {"", "the board has 0 rows; expected 4"},
        {ROWS OTHER, "found a second board; expected one board of 4 rows"},
        {ROWS "5\n", "found more text after the fourth row; expected one board of 4 rows"},
    };
    struct board board;
    struct board_error error;
    const char *text = refusals[_i][0];
    ck_assert(!board_from_text(text_of(text, strlen(text), TEXT_UTF8), &board, &error));
    ck_assert_str_eq(error.message, refusals[_i][1]);
}
END_TEST

START_TEST(every_printed_board_parses_back)
{
    static const char *const between_cells[] = {"", "", " ", ",", "\t", "\u3000"};
    static const char *const between_rows[] = {"\n", "\r\n", "\r", "\n\n", "/", " | ", ""};
    unsigned long long seed = 2346;
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        struct board board = board_of(naive.grids[i].cells);
        const char *cell_gap = between_cells[next_random(&seed, COUNT_OF(between_cells))];
        const char *row_gap = between_rows[next_random(&seed, COUNT_OF(between_rows))];
        char letters[CLASSIC_CELLS];
        board_letters(board, letters);

        char printed[128];
        char *end = printed;
        for (int cell = 0; cell < CLASSIC_CELLS; cell++) {
            *end++ = (char)(letters[cell] | (next_random(&seed, 4) == 0 ? 0x20 : 0));
            end = stpcpy(end, cell % 4 == 3 ? row_gap : cell_gap);
        }
        struct board parsed;
        struct board_error error;
        struct text text = text_of(printed, strlen(printed), TEXT_UNDECIDED);
        EXPECT(board_from_text(text, &parsed, &error), "%s: %s", printed, error.message);
        EXPECT(parsed.black == board.black && parsed.white == board.white, "%s", printed);
    }
}
END_TEST

START_TEST(rows_name_the_row_at_fault)
{
    struct board board;
    struct board_error error;
    ck_assert(board_from_rows((const char *[]){"bwb.", "W B W B", "BWBW", "WBWO"}, &board, &error));
    ck_assert_str_eq(grid_of(board).cells, SAMPLE);
    ck_assert(!board_from_rows((const char *[]){"BWBO", "WBWB", "", "WBWO"}, &board, &error));
    ck_assert_int_eq(error.row, 2);
    ck_assert(!board_from_rows((const char *[]){"BWBOWBWB", "", "BWBW", "WBWO"}, &board, &error));
    ck_assert_str_eq(error.message, "the first row has 8 cells; expected 4");
}
END_TEST

TEST_GROUP("puzzle", "reader")
{
    tcase_add_loop_test(tests, streams_read_the_same_however_they_are_cut, 0, COUNT_OF(streams));
    tcase_add_loop_test(tests, a_long_block_under_a_gap_is_judged_by_its_boards, 0, 2);
    tcase_add_loop_test(tests, a_board_is_ready_as_soon_as_its_last_line_ends, 0, 3);
    tcase_add_loop_test(tests, a_single_board_stands_alone, 0, 3);
    tcase_add_test(tests, every_printed_board_parses_back);
    tcase_add_test(tests, rows_name_the_row_at_fault);
}
