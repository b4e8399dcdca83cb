#include <stdio.h>

#include "lib/input/board_text.h"
#include "lib/input/reader.h"
#include "unit/support.h"

#define ROWS "BWBO\nWBWB\nBWBW\nWBWO\n"
#define OTHER "WWOO\nBWWB\nWBWB\nWBBB\n"
#define OTHER_CELLS "WWOOBWWBWBWBWBBB"
#define ONE SAMPLE " "
#define BOTH SAMPLE " " OTHER_CELLS " "
#define FIVE_ROWS "BBBWO\nBWWOW\nBBWWW\nWBWWB\nBWBBB\n"
#define THREE_ROWS_AT(line) "line " #line ": the board has 3 rows; expected 4"
#define EXTRA_TEXT "found an extra row or other text; expected the board to have ended"

enum { DESCRIPTION_SIZE = 1024 };

static void append(char *out, const char *text)
{
    snprintf(out + strlen(out), DESCRIPTION_SIZE - strlen(out), "%s", text);
}

/* Describes what the reader makes of a text of 4×4 boards that arrives `piece` bytes at a time. */
static void read_all(const char *bytes, size_t piece, char out[DESCRIPTION_SIZE])
{
    struct text text = text_of(bytes, 0, TEXT_UTF8);
    text.complete = false;
    struct board_reader reader;
    board_reader_start(&reader, CLASSIC_SIZE);
    size_t left = strlen(bytes);
    out[0] = '\0';
    for (enum read_result result = READ_MORE; result == READ_MORE || result == READ_BOARD;) {
        struct board board;
        struct draft error;
        result = board_reader_next(&reader, &text, &board, &error);
        if (result == READ_BOARD) {
            append(out, grid_of(board).cells);
            append(out, " ");
        } else if (result == READ_MORE) {
            size_t more = left < piece ? left : piece;
            text.complete = more == 0;
            text.end += more;
            left -= more;
        } else if (result == READ_ERROR) {
            struct problem problem;
            draft_describe(&error, &problem);
            append(out, message_text(&problem.message, LANGUAGE_ENGLISH).text);
        }
    }
}

static const struct {
    const char *text;
    const char *read;
} streams[] = {
    {"", ""},
    {"\n \n", ""},
    {"hello", ""},
    {ROWS OTHER, BOTH},
    {"(Wood)\n" ROWS OTHER, BOTH},
    {"\"B\"\nCase 1\n── wow ──\n\n" SAMPLE, ONE},
    {"[Book]\r\nB W B O\r\nW B W B\r\nB W B W\r\nW B W O", ONE},
    {"[BWBO top]\n" ROWS, "line 1: found 't' in cell 5 of the first row; expected B, W or O"},
    {"[BWXO]", "line 1: found 'X' in cell 3 of the first row; expected B, W or O"},
    {"[BWXO]\nWBWB\nBWBW\nWBWO\n",
     "line 1: found 'X' in cell 3 of the first row; expected B, W or O"},
    {"[BWXO]\nWBWB\nBWBW\nWBWO\n\n" OTHER,
     "line 1: found 'X' in cell 3 of the first row; expected B, W or O"},
    {"[BWXO,\nWBWB,\nBWBW,\nWBWO]\n" OTHER,
     "line 1: found 'X' in cell 3 of the first row; expected B, W or O"},
    {"'BWXO'\n'WBXB'\n'BWXW'\n'WBXO'\n" OTHER,
     "line 1: found 'X' in cell 3 of the first row; expected B, W or O"},
    {ROWS "(Wood)\n" OTHER, ONE "line 5: found 'd' in cell 4 of the first row; expected B, W or O"},
    {ROWS "\n\n" OTHER "\n", BOTH},
    {SAMPLE "\r\nWWOO/BWWB/WBWB/WBBB", BOTH},
    {"BWBO WBWB\nBWBW WBWO\n" OTHER, BOTH},
    {"\xEF\xBB\xBF" ROWS "\xEF\xBB\xBF" OTHER, BOTH},
    {"BWBO\n\nWBWB\nBWBW\nWBWO\n" OTHER, BOTH},
    {"BWBO\nWBWB\nBWBW\n\nWBWO\n" OTHER, BOTH},
    {"BWBO\nWBWB\n\nBWBW\nWBWO\n\n" OTHER, BOTH},
    {"BWBOW/BWB/BWBW/WBWO", ONE},
    {"ｂｗｂ。\nW\u2009B\u202FW\u200BB\nBWBW\nWBW０", ONE},
    {SAMPLE OTHER_CELLS, BOTH},
    {"Case 1\\r\\nBWBO\\r\\nW\\tB\\tW\\tB\\n\\\"BWBW\\\"\\nWBWO\\n", ONE},
    {"> BWBO\n> WBWB\n> “BWBW”\n> `WBWO`", ONE},
    {"┌─┬─┐\n│B│W│B│O│\n├─┼─┤\n│W│B│W│B│\n+---+\n│B│W│B│W│\n├─┼─┤\n│W│B│W│O│\n└─┴─┘", ONE},
    {"|B|W|B|O|\n|:-:|---|\n|W|B|W|B|\n|B|W|B|W|\n|W|B|W|O|\n" OTHER, BOTH},
    {",0,1,2,3\n0,B,W,B,O\n1,W,B,W,B\n2,B,W,B,W\n3,W,B,W,O\n", ONE},
    {"4. BWBO\n3. WBWB\n2. BWBW\n1. WBWO\n   abcd\n", ONE},
    {"board = [['B' 'W' 'B' 'O']\n ['W' 'B' 'W' 'B']\n ['B' 'W' 'B' 'W']\n ['W' 'B' 'W' 'O']]",
     ONE},
    {"[('BWBO', 'WBWB', 'BWBW', 'WBWO'), '" OTHER_CELLS "']", BOTH},

    /* Titles. */
    {"2\n" ROWS OTHER, BOTH},
    {"Below, black and white both have seven stones, and two blanks will be left:\n" ROWS, ONE},
    {"1. rows\n> down\n" ROWS, ONE},
    {"四子连棋\nSample Input 1\nNo. 10\n-----\nboard_01.txt\n1000\n" ROWS, ONE},
    {"\xCA\xE4\xC8\xEB #1\n" ROWS, ONE}, /* in GBK */
    {"Row 1\n" ROWS "5\nBOARD 2:\n" OTHER "0\n...\n", BOTH},
    {"(b)\n" ROWS "[Two]\n`rows`\n● Last\nC:\\dir\n" OTHER "\\", BOTH},

    /* Each of these has lost a row, and with the next board's it would pass the count. */
    {"BWBO\nWBWB\nBWBW\n\nWBWO\nBWBO\nWBWB\nBWBW\n", THREE_ROWS_AT(1)},
    {ROWS "\nBWBO\n\nWBWB\nBWBW\nWBWO\nBWBO\n\n", ONE "line 6: the board has 1 row; expected 4"},
    {"BWBO\nWBWB\nBWBW\n\nWWBO\nWBWB\nBWBW\n\n" ROWS, THREE_ROWS_AT(1)},
    {"BWBO\nWBWB\nBWBW\n\nWBWO\nBWBO\nWBWB\nBWBW\n" OTHER, THREE_ROWS_AT(1)},
    {"BWBO\nWBWB\nBWBW\nCase 2\nWBWO\n" OTHER, THREE_ROWS_AT(1)},
    {"[['BWBO', 'WBWB', 'BWBW'], ['WBWO', 'WWOO', 'BWWB', 'WBWB', 'WBBB']]", THREE_ROWS_AT(1)},
    {"[\n[\n['BWBO'],\n['WBWB'],\n['BWBW']\n],\n[\n['WBWO'],\n", THREE_ROWS_AT(3)},
    {"['BWBOWBWBBWBW', 'WBWO" OTHER_CELLS "']", THREE_ROWS_AT(1)},

    /* A mistyped board must not pass for a title either. */
    {"XWXO/WXWX/XWXW/WXWO\n" OTHER,
     "line 1: found 'X' in cell 1 of the first row; expected B, W or O"},
    {ROWS "XOX./OXOX/XOXO/OXO.\n" OTHER,
     ONE "line 5: found 'X' in cell 1 of the first row; expected B, W or O"},
    {ROWS "1210\n2121\n\n1212\n2120\n" OTHER,
     ONE "line 5: found '1' in cell 1 of the first row; expected B, W or O"},
    {ROWS "1210/2121/1212/212\n" OTHER,
     ONE "line 5: found '1' in cell 1 of the first row; expected B, W or O"},
    {ROWS "1 -1 1 0\n-1 1 -1 1\n1 -1 1 -1\n-1 1 -1 0\n" OTHER,
     ONE "line 5: found '1' in cell 1 of the first row; expected B, W or O"},
    {"XOX \nOXOX\nXOXO\nOXO \n" OTHER,
     "line 1: found 'X' in cell 1 of the first row; expected B, W or O"},
    {ROWS "red tan red nil\ntan red tan red\nred tan red tan\ntan red tan nil\n" OTHER,
     ONE "line 5: found 'r' in cell 1 of the first row; expected B, W or O"},
    {"=== Example 12 ====\nName\nDate\nTest\nCase\n" ROWS, ONE},
    {"['" SAMPLE "', '', '" OTHER_CELLS "']", "line 1: " EXTRA_TEXT},
    {"['" SAMPLE "',\n'',\n'" OTHER_CELLS "']", ONE "line 2: " EXTRA_TEXT},
    {"['" SAMPLE "',\nNone,\n'" OTHER_CELLS "']", ONE "line 2: " EXTRA_TEXT},
    {"['" SAMPLE "',\n# harder\n'" OTHER_CELLS "']\nThe end", BOTH},
    {"turn = 'B'; grid = ['BWBO','WBWB','BWBW','WBWO']",
     "line 1: found 't' in cell 1 of the first row; expected B, W or O"},
    {ROWS "BXXO\n" OTHER, ONE "line 5: found 'X' in cell 2 of the first row; expected B, W or O"},
    {ROWS "Row 1: B W B O\n",
     ONE "line 5: found 'R' in cell 1 of the first row; expected B, W or O"},
    {"First line: BWBO\n", "line 1: found 'F' in cell 1 of the first row; expected B, W or O"},
    {"XXXX\nWBWB\nBWBW\nWBWO", "line 1: found 'X' in cell 1 of the first row; expected B, W or O"},
    {"XXXX\n\nWBWB\nBWBW\nWBWO", THREE_ROWS_AT(3)},
    {ROWS "\"turn\": \"B\"}\n", ONE "line 5: " EXTRA_TEXT},

    {ROWS "BWBO\n", ONE "line 5: the board has 1 row; expected 4"},
    {ROWS "\"B\",\n", ONE "line 5: the first row has 1 cell; expected 4"},
    {"BW8O\n", "line 1: found '8' in cell 3 of the first row; expected B, W or O"},
    {"BWBO\nXXXX\n", "line 2: found 'X' in cell 1 of the second row; expected B, W or O"},
    {"BWBO # the top\n", "line 1: found '#' in cell 5 of the first row; expected B, W or O"},
    {"xWBOWBWBBWBWWxxO", "line 1: found 'x' in cell 1 of the first row; expected B, W or O"},
    {",0,1,2,3\n0,B,W,B\n1,W,B,W,B\n",
     "line 3: found '1' in cell 1 of the second row; expected B, W or O"},
    {"\\u25CFW\\u0042\\uD83D/WBWB",
     "line 1: found '\\' in cell 4 of the first row; expected B, W or O"},
    {"a b c d\nO B W B O\nW B W B\n", "line 2: the first row has 5 cells; expected 4"},
    {"0 B W B O\n", "line 1: the first row has 5 cells; expected 4"},
    {"theNameOfThisListIsLong = ['" SAMPLE "', '" OTHER_CELLS "']", "line 1: " EXTRA_TEXT},
    {SAMPLE " 5", "line 1: " EXTRA_TEXT},
    {"BWBO\r\n\r\nW\r\n", "line 3: the second row has 1 cell; expected 4"},
    {"BWBO\r" SAMPLE, "line 1: the board has 5 rows; expected 4"},
    {"['BWBOW', 'BWB', 'BWBW', 'WBWO']", "line 1: the first row has 5 cells; expected 4"},
    {"BBBBWBWBBWBWWBWO" SAMPLE,
     "line 1: the board has 9 black, 6 white and 1 blank; expected 7, 7 and 2"},
    {"\nBWBO\nWBWB\nBWBW\nWBWB\n",
     "line 2: the board has 8 black, 7 white and 1 blank; expected 7, 7 and 2"},
    {"BWBO\nWBWB\nBWBW\nWBWW\n",
     "line 1: the board has 7 black, 8 white and 1 blank; expected 7, 7 and 2"},
};

START_TEST(streams_read_the_same_however_they_are_cut)
{
    for (size_t piece = 1; piece <= strlen(streams[_i].text) + 1; piece++) {
        char read[DESCRIPTION_SIZE];
        read_all(streams[_i].text, piece, read);
        EXPECT(strcmp(read, streams[_i].read) == 0, "%s\nread as: %s", streams[_i].text, read);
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
    char read[DESCRIPTION_SIZE];
    read_all(text, 7, read);
    if (_i == 0) {
        ck_assert_uint_eq(strlen(read), 21 * strlen(ONE));
    } else {
        ck_assert_str_eq(read, THREE_ROWS_AT(1));
    }
}
END_TEST

START_TEST(a_line_may_hold_more_boards_than_the_reader_does)
{
    char text[1024];
    char *end = text;
    for (int i = 0; i < 40; i++) {
        end = stpcpy(end, SAMPLE);
    }
    char read[DESCRIPTION_SIZE];
    read_all(text, 7, read);
    ck_assert_uint_eq(strlen(read), 40 * strlen(ONE));
}
END_TEST

START_TEST(a_board_is_ready_as_soon_as_its_last_line_ends)
{
    static const char *const texts[] = {ROWS, "BWBO\rWBWB\rBWBW\rWBWO\r",
                                        "BWBO\n\nWBWB\n\nBWBW\n\nWBWO\n", "Test\n" SAMPLE "\n"};
    struct text text = text_of(texts[_i], strlen(texts[_i]), TEXT_UTF8);
    text.complete = false;
    struct board_reader reader;
    struct board board;
    struct draft error;
    board_reader_start(&reader, CLASSIC_SIZE);
    ck_assert_int_eq(board_reader_next(&reader, &text, &board, &error), READ_BOARD);
}
END_TEST

#define SAMPLE_AS_READ "`rows`:[`BWBO`,`WBWB`,`BWBW`,`WBWO`]"
#define FIVE_AS_READ "`rows`:[`BBBWO`,`BWWOW`,`BBWWW`,`WBWWB`,`BWBBB`]"

static const struct {
    int size;
    enum reason reason;
    const char *text;
    const char *members;
} refusals[] = {
    {4, REASON_ROW_COUNT, "", "`found`:0,`expected`:4,`rows`:[]"},
    {4, REASON_SECOND_BOARD, ROWS "\n" OTHER, "`line`:6," SAMPLE_AS_READ},
    {4, REASON_SECOND_BOARD, SAMPLE OTHER_CELLS "\n", SAMPLE_AS_READ},
    {4, REASON_EXTRA_TEXT, ROWS "BWBW\n", "`line`:5," SAMPLE_AS_READ},
    {4, REASON_STONE_COUNT, "['BBBB', 'WBWB', 'BWBW', 'WBWO'] 5",
     "`found`:{`black`:9,`white`:6,`blank`:1},`expected`:{`black`:7,`white`:7,`blank`:2},`rows`:[`"
     "BBBB`,`WBWB`,`BWBW`,`WBWO`]"},
    {4, REASON_EXTRA_TEXT, SAMPLE "B", SAMPLE_AS_READ},
    {4, REASON_ROW_LENGTH, "BWBO/WBW/BWBW/WBWO",
     "`row`:1,`found`:3,`expected`:4,`rows`:[`BWBO`,`WBW`,`BWBW`,`WBWO`]"},
    {4, REASON_ROW_LENGTH, "BWBO WBWB BWBW WBWOB",
     "`row`:3,`found`:5,`expected`:4,`rows`:[`BWBO`,`WBWB`,`BWBW`,`WBWOB`]"},
    {4, REASON_ROW_LENGTH, "BWBOWBWBBWBWWBW",
     "`row`:3,`found`:3,`expected`:4,`rows`:[`BWBO`,`WBWB`,`BWBW`,`WBW`]"},
    {4, REASON_BAD_CELL, "ＢＷＢＯ\nＷＸＷＢ\n\nXXXX\nＷＢＷ\nBBBB",
     "`row`:1,`col`:1,`found`:`Ｘ`,`line`:2,`rows`:[`BWBO`,`W?WB`,`????`,`WBW`]"},
    {4, REASON_BAD_CELL, "BWBX\nWBWB\nThe end\nBWBW",
     "`row`:0,`col`:3,`found`:`X`,`line`:1,`rows`:[`BWB?`,`WBWB`]"},
    {4, REASON_OTHER_SIZE, FIVE_ROWS, "`found`:5,`expected`:4," FIVE_AS_READ},
    {8, REASON_OTHER_SIZE, "BBBWOBWWOWBBWWWWBWWBBWBBB", "`found`:5,`expected`:8," FIVE_AS_READ},
    {8, REASON_OTHER_SIZE, SAMPLE SAMPLE SAMPLE SAMPLE, "`found`:4,`expected`:8," SAMPLE_AS_READ},
    {4, REASON_ROW_LENGTH, "BBBWO\nBWWOW\nBBXWW\nWBWWB\nBWBBB",
     "`row`:0,`found`:5,`expected`:4,`line`:1,`rows`:[`BBBWO`,`BWWOW`,`BB?WW`,`WBWWB`,`BWBBB`]"},
    {5, REASON_STONE_COUNT, "WWBWO/BWWOW/BBWWW/WBWWB/BWBBB",
     "`found`:{`black`:10,`white`:13,`blank`:2},`expected`:{`black`:11,`white`:12,`blank`:2},`rows`"
     ":[`WWBWO`,`BWWOW`,`BBWWW`,`WBWWB`,`BWBBB`]"},
};

START_TEST(a_refusal_holds_its_facts_and_the_rows_as_read)
{
    struct board board;
    struct problem problem;
    const char *text = refusals[_i].text;
    ck_assert(!board_read_text(text_of(text, strlen(text), TEXT_UTF8), refusals[_i].size, &board,
                               &problem));
    char members[MESSAGE_TEXTS_SIZE];
    struct buffer out = buffer_over(members, sizeof members);
    struct fact room[MESSAGE_FACTS_MAX];
    facts_add_members(&out, message_facts(&problem.message, room));
    buffer_string(&out);
    for (char *quote = members; (quote = strchr(quote, '"')) != NULL;) {
        *quote = '`';
    }
    ck_assert_str_eq(members, refusals[_i].members);
    ck_assert_int_eq(problem.reason, refusals[_i].reason);
}
END_TEST

START_TEST(every_classic_board_reads_back)
{
    static const char *const between_cells[] = {"", "", " ", ",", "\t", "\u3000"};
    static const char *const between_rows[] = {"\n", "\r\n", "\r", "\n\n", "/", " | ", ""};
    unsigned long long seed = 2346;
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        const char *letters = naive.grids[i].cells;
        const char *cell_gap = between_cells[next_random(&seed, COUNT_OF(between_cells))];
        const char *row_gap = between_rows[next_random(&seed, COUNT_OF(between_rows))];
        char printed[128];
        char *end = printed;
        for (int cell = 0; cell < CLASSIC_CELLS; cell++) {
            *end++ = (char)(letters[cell] | (next_random(&seed, 4) == 0 ? 0x20 : 0));
            end = stpcpy(end, cell % 4 == 3 ? row_gap : cell_gap);
        }
        struct board board = board_of(letters);
        struct board read;
        struct problem problem;
        struct text text = text_of(printed, strlen(printed), TEXT_UTF8);
        EXPECT(board_read_text(text, CLASSIC_SIZE, &read, &problem), "%s", printed);
        EXPECT(read.black == board.black && read.white == board.white, "%s", printed);
    }
}
END_TEST

TEST_GROUP("input", "reader")
{
    tcase_add_loop_test(tests, streams_read_the_same_however_they_are_cut, 0, COUNT_OF(streams));
    tcase_add_loop_test(tests, a_long_block_under_a_gap_is_judged_by_its_boards, 0, 2);
    tcase_add_test(tests, a_line_may_hold_more_boards_than_the_reader_does);
    tcase_add_loop_test(tests, a_board_is_ready_as_soon_as_its_last_line_ends, 0, 4);
    tcase_add_loop_test(tests, a_refusal_holds_its_facts_and_the_rows_as_read, 0,
                        COUNT_OF(refusals));
    tcase_add_test(tests, every_classic_board_reads_back);
}
