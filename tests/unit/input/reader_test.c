/* The rules of docs/boards.md, a row of a table for each case. */
#include <stdio.h>

#include "lib/input/input.h"
#include "unit/input/pieces.h"
#include "unit/support.h"

#define ROWS "BWBO\nWBWB\nBWBW\nWBWO\n"
#define OTHER "WWOO\nBWWB\nWBWB\nWBBB\n"
#define OTHER_CELLS "WWOOBWWBWBWBWBBB"
#define ARRAY "[\"BWBO\",\"WBWB\",\"BWBW\",\"WBWO\"]"
#define OBJECT "{\"board\":\"" OTHER_CELLS "\"}"
#define ONE SAMPLE " "
#define BOTH SAMPLE " " OTHER_CELLS " "
#define FIVE_ROWS "BBBWO\nBWWOW\nBBWWW\nWBWWB\nBWBBB\n"

enum { DESCRIPTION_SIZE = 1024 };

static const struct pieces *open_reader(struct reader *reader, const char *text, size_t piece,
                                        struct problem *problem)
{
    reader_open(reader, "", (struct reading){.size = CLASSIC_SIZE}, problem);
    return open_in_pieces(&reader->source, text, piece);
}

/* Describes what is made of 4×4 boards that arrive `piece` bytes at a time: the cells of each
 * board, and for a fault its line, its reason and its sentence. */
static void read_all(const char *text, size_t piece, char out[DESCRIPTION_SIZE])
{
    struct input input = {0};
    struct source *source = &input.reader.source;
    struct problem problem;
    open_reader(&input.reader, text, piece, &problem);
    out[0] = '\0';
    for (struct item item; input.reader.part != PART_END;) {
        char *end = out + strlen(out);
        size_t room = DESCRIPTION_SIZE - strlen(out);
        if (!input_next(&input, &item)) {
            snprintf(end, room, "%lld:%s: %.300s", source_line(source, source->next),
                     reason_wordings[problem.reason].word,
                     message_text(&problem.message, LANGUAGE_ENGLISH).text);
            break;
        }
        if (input.reader.part != PART_END) {
            bool is_board = item_read(&item, 0, input.reader.source.reading, &problem);
            snprintf(end, room, "%s ",
                     is_board ? grid_of(item.board).cells : reason_wordings[problem.reason].word);
        }
    }
    buffer_free(&input.form);
}

/* `read` is the start of that description; all of it if it names no fault. */
static const struct {
    const char *text;
    const char *read;
} streams[] = {
    /* Rows. */
    {"", ""},
    {"\n \n", ""},
    {ROWS OTHER, BOTH},
    {ROWS "\n\n" OTHER "\n", BOTH},
    {SAMPLE "\r\nWWOO/BWWB/WBWB/WBBB", BOTH},
    {"BWBO WBWB\nBWBW WBWO\n" OTHER, BOTH},
    {"BWBO\r\nWBWB \nBWBW\rWBWO\r\n" OTHER, BOTH},
    {"\xEF\xBB\xBF" ROWS "\xEF\xBB\xBF" OTHER, BOTH},
    {"ｂｗｂ。\nW\u2009B\u202FW\u200BB\nBWBW\nWBW０", ONE},
    {"●\uFE0F○\uFE0F●\uFE0F.\n○●○●\n●\u00A0○、●\u3000○\n○●○_", ONE},
    {SAMPLE OTHER_CELLS, BOTH},
    {"Case 1\\r\\nBWBO\\r\\nW\\tB\\tW\\tB\\n\\\"BWBW\\\"\\nWBWO\\n", ONE},
    {"> BWBO\n> WBWB\n> “BWBW”\n> `WBWO`", ONE},
    {"┌─┬─┐\n│B│W│B│O│\n├─┼─┤\n│W│B│W│B│\n+---+\n│B│W│B│W│\n├─┼─┤\n│W│B│W│O│\n└─┴─┘", ONE},
    {"|B|W|B|O|\n|:-:|---|\n|W|B|W|B|\n|B|W|B|W|\n|W|B|W|O|\n" OTHER, BOTH},
    {"BWBO\n____\nWBWB\n____\nBWBW\n____\nWBWO\n" OTHER, BOTH},
    {",0,1,2,3\n0,B,W,B,O\n1,W,B,W,B\n2,B,W,B,W\n3,W,B,W,O\n", ONE},
    {"\"\",\"a\",\"b\",\"c\",\"d\"\n\"1\",B,W,B,O\n\"2\",W,B,W,B\n\"3\",B,W,B,W\n\"4\",W,B,W,O",
     ONE},
    {"4. BWBO\n3. WBWB\n2. BWBW\n1. WBWO\n   abcd\n", ONE},
    {"0 B B B\n0 W W W\nB W B W\nB W B W", "OBBBOWWWBWBWBWBW "},
    {"board = [['B' 'W' 'B' 'O']\n ['W' 'B' 'W' 'B']\n ['B' 'W' 'B' 'W']\n ['W' 'B' 'W' 'O']]",
     ONE},
    {"[('BWBO', 'WBWB', 'BWBW', 'WBWO'), '" OTHER_CELLS "']", BOTH},
    {"['" SAMPLE "',\n# harder\n'" OTHER_CELLS "',\n]\nThe end", BOTH},

    /* Broken rows. */
    {"BWBOW/BWB/BWBW/WBWO", "1:row_length: the first row has 5 cells; expected 4"},
    {"BW BO\nWBWB\nBWBW\nWBWO", "1:row_length: the first row has 2 cells"},
    {"[['B','W','B'],['O','W','B','W','B'],['B','W','B','W'],['W','B','W','O']]",
     "1:row_length: the first row has 3 cells"},
    {"BWBO\r\n\r\nW\r\n", "3:row_length: the second row has 1 cell"},
    {"OOOO\n" ROWS, "1:stone_count"},
    {SAMPLE " ooo ooo ooo, and so on for a long way", ONE "1:row_length"},
    {"BWBO\nWBWB\nBWBW\nWBWO " OTHER_CELLS, "1:row_count"},
    {"BW8O\n", "1:bad_cell: found '8' in cell 3 of the first row"},
    {"BWBO\nXXXX\n", "2:bad_cell: found 'X' in cell 1 of the second row"},
    {"BWBO # the top\n", "1:bad_cell: found '#' in cell 5 of the first row"},
    {ROWS "Row 1: B W B O\n", ONE "5:bad_cell: found 'R' in cell 1 of the first row"},
    {"[Book]\n" ROWS, "1:bad_cell: found 'k'"},
    {"#WBO/WBWB/BWBW/WBWO\n" OTHER, "1:bad_cell: found '#'"},
    {"\\u25CFW\\u0042\\uD83D/WBWB", "1:bad_cell: found '\\' in cell 4 of the first row"},
    {"1,BWBO/WBWB/BWBW/WBWO,easy\n",
     "1:bad_cell: found '1' in cell 1 of the first row; expected B, W or O. If this is a table"},
    {"1 BWBO\n2 WBWB\nBWBW\n4 WBWO\n", "1:row_numbers"},
    {"1 BWBO\n2 WXWB\n3 BWBW\n4 WBWO\n", "2:bad_cell: found 'X' in cell 2 of the second row"},
    {SAMPLE " 5", "1:extra_text"},
    {"BWBO/WBWB/WBWB/BWBW/WBWO", "1:row_count: the board has 5 rows"},
    {"\nBWBO\nWBWB\nBWBW\nWBWB\n",
     "2:stone_count: the board has 8 black, 7 white and 1 blank; expected 7, 7 and 2"},

    /* Each of these has lost a row, and with the next board's it would pass the count. */
    {"BWBO\nWBWB\nBWBW\n\nWBWO\nBWBO\nWBWB\nBWBW\n", "1:row_count: the board has 3 rows"},
    {ROWS "\nBWBO\n\nWBWB\nBWBW\nWBWO\n\nBWBO\n", ONE "6:row_count: the board has 1 row"},
    {"BWBO\r\n\r\nWBWB\r\nBWBW\r\nWBWO\r\n\r\n" OTHER, "1:row_count: the board has 1 row"},
    {"BWBO\nWBWB\n---\nBWBW\nWBWO\n" OTHER, "1:row_count: the board has 2 rows"},
    {"BWBO\nWBWB\nBWBW\nCase 12\nWBWO\n" OTHER, "1:row_count: the board has 3 rows"},
    {"BWBO/WBWB/BWBW\nWBWO/BWBO/WBWB/BWBW", "1:row_count: the board has 3 rows"},
    {"BWBO/WBWB/BWBW WBWO/BWBO/WBWB/BWBW", "1:row_count: the board has 3 rows"},
    {"[['BWBO', 'WBWB', 'BWBW'], ['WBWO', 'WWOO', 'BWWB', 'WBWB']]",
     "1:row_count: the board has 3"},
    {"[\n[\n['BWBO'],\n['WBWB'],\n['BWBW']\n],\n[\n['WBWO'],\n['WBWO'],",
     "3:row_count: the board has 3"},
    {"BWBO\nWBWB\n\nBWBW\nWBWO\n\nNext:\n" OTHER, BOTH},

    /* Titles. */
    {"hello", ""},
    {"2\n" ROWS OTHER, BOTH},
    {"Below, black and white both have seven stones, and two blanks will be left:\n" ROWS, ONE},
    {"https://www.example.org/return:2\nHow to play\n1. rows\n> down\n" ROWS, ONE},
    {"四子连棋\nSample Input 1\nNo. 10\n-----\nboard_01.txt\n10000\n....\n" ROWS, ONE},
    {"\xCA\xE4\xC8\xEB #1\n" ROWS, ONE}, /* in GBK */
    {"Row 1\n" ROWS "5\nBOARD 2:\n" OTHER "0\n...\n", BOTH},
    {ROWS "[Two]\n`rows`\nC:\\dir\n" OTHER "\\", BOTH},
    {SAMPLE "\n# harder\nCase #2\nThe last one：\n```text\n____________________\n" OTHER_CELLS,
     BOTH},
    {ROWS "one\ntwo more\nthree\nand four\n" OTHER, ONE "5:not_a_board: found 'one'"},
    {SAMPLE "\nTBD\n" OTHER_CELLS,
     ONE "2:not_a_board: found 'TBD'; expected a board. If this is a title, start it with #"},
    {SAMPLE "\n-\n" OTHER_CELLS, ONE "2:not_a_board"},
    {SAMPLE "\n____/____/____/____\n" OTHER_CELLS, ONE "2:not_a_board"},
    {SAMPLE "\nday 2nd\n" OTHER_CELLS, ONE "2:not_a_board"},
    {SAMPLE "\nday x2\n" OTHER_CELLS, ONE "2:not_a_board"},
    {SAMPLE "\nday,2\n" OTHER_CELLS, ONE "2:not_a_board"},
    {SAMPLE "\nboard\n" OTHER_CELLS, ONE "2:not_a_board"},
    {"Your turn now\nBlack stones\n" ROWS, ONE},
    {SAMPLE "\n3 4\n" OTHER_CELLS, ONE "2:not_a_board"},
    {"棋盘\nTBD\n" SAMPLE, "2:not_a_board"},
    {"\"BWBO\\nWBWB\\nBWBW\\nWBWO\"\n\"TBD\"\n\"BWBO\\nWBWB\\nBWBW\\nWBWO\"\n",
     ONE "2:not_a_board"},
    {"=== Example 12 ====\nName\nDate\nTest\nCase\n" ROWS, ONE},
    {"XOX./OXOX/XOXO/OXO.\n" OTHER, "1:other_letters"},
    {"#*#-\n*#*#\n\n#*#*\n*#*-\n" OTHER, "5:other_letters"},

    /* Lines that are never titles. */
    {"N/A\n" ROWS, "1:not_a_board: found 'N/A'"},
    {ROWS "#REF!\n", ONE "5:not_a_board"},
    {ROWS "\"#BUSY!\",\n" OTHER, ONE "5:not_a_board"},
    {ROWS "<NA>\n" OTHER, ONE "5:not_a_board"},
    {SAMPLE "\n#easy!\n#Hard!\n# WHY?\n#A1\n" OTHER_CELLS, BOTH},
    {ROWS "\"\"\n" OTHER, ONE "5:not_a_board"},
    {ROWS "Try {this}\n", ONE "5:not_a_board"},
    {"['" SAMPLE "', '', '" OTHER_CELLS "']", ONE "1:not_a_board"},
    {"[[], '" SAMPLE "']", "1:not_a_board"},
    {"('', '" SAMPLE "')", "1:not_a_board"},
    {"('" SAMPLE "', '')", ONE "1:not_a_board"},
    {"['" SAMPLE "', (), '" OTHER_CELLS "']", ONE "1:not_a_board"},
    {"['" SAMPLE "', ' ', '" OTHER_CELLS "']", ONE "1:not_a_board"},
    {"['" SAMPLE "' '" OTHER_CELLS "']", BOTH},
    {"['" SAMPLE "',\n'---',\n'" OTHER_CELLS "']", ONE "2:not_a_board"},
    {"['TBD',\n'" SAMPLE "']", "1:not_a_board"},
    {"[\n'Case 1',\n'" SAMPLE "']", "2:not_a_board"},
    {"['" SAMPLE "',\n", ONE "2:unexpected_end"},
    {"[\n'',\n'" SAMPLE "']", "2:not_a_board"},
    {"Black's turn\n" ROWS, "1:turn_in_text"},
    {"Turn: B\n" ROWS, "1:turn_in_text"},
    {"第一题，黑先\n" ROWS, "1:turn_in_text"},
    {ROWS "(White to play)", ONE "5:turn_in_text"},
    {SAMPLE " Black to move", "1:turn_in_text"},
    {ROWS "\"turn\": \"B\"}\n", ONE "5:turn_in_text"},

    /* JSON. */
    {"Title\n```json\n" ARRAY ",\n" OBJECT "\n```\nIt takes 5.", BOTH},
    {"[1]\n[\"a title\"]\n" ARRAY, ONE},
    {"[\"B\",\"W\",\"B\",\"O\"]\n[\"WBWB\"]\n[\"BWBW\"]\n[\"W\",\"B\",\"W\",\"O\"]", ONE},
    {"[\"?\"," ARRAY ",{\"id\":1}]\n[]\n" OBJECT,
     "not_a_board " ONE "missing_field not_a_board " OTHER_CELLS " "},
    {"{\"boards\":[]}{\"boards\":[" ARRAY "]}\n" OTHER, BOTH},
    {"[" ARRAY ",\n" ARRAY ",\n]", ONE ONE},
    {"[" OBJECT ",]", "1:unexpected_character"},
    {"{easy}\n" ROWS, "1:unexpected_character"},
    {ARRAY " 5", ONE "1:unexpected_character"},
    {ARRAY "\n42\n" OBJECT, ONE "2:not_a_board"},
    {"{\"turn\":\"B\",\"boards\":[]}", "1:unknown_field"},

    /* Tables and forms. */
    {"id,board\r\n1," SAMPLE
     ",,\r\n---,---\r\n2,\"WWOO\r\nBWWB\r\nWBWB\r\nWBBB\"\r\n,\r\n\r\nBy Ann",
     BOTH},
    {"| **Board** | a \\| b |\n|-|-|\n| " SAMPLE " | c \\| d |\n", ONE},
    {"board,\"a long\nname\"\n" SAMPLE ",x\n", ONE},
    {"board,\"note\n" SAMPLE ",\"x\"\n", "2:extra_text"},
    {"|id|board|\n|-|-|\n|-|-|\n|2|" SAMPLE "|", "3:not_a_board"},
    {"|id|board|\n|-|-|\n|1|" SAMPLE "|\n|---|---|\n| - | - |\n", ONE "5:not_a_board"},
    {"id,board\n1," SAMPLE "\n---,\n", ONE "3:not_a_board"},
    {"id,board\n1,BWBO/WBWB\n", "2:row_count"},
    {"id,board\n1," SAMPLE "\n\n" OTHER_CELLS " " SAMPLE "\n\nThe end", BOTH ONE},
    {"\xB1\xE0\xBA\xC5,\xC6\xE5\xC5\xCC\r\n1," SAMPLE, ONE},       /* 编号,棋盘 in GBK */
    {"board,\xCF\xC8\xCA\xD6\r\n" SAMPLE ",B", "1:option_column"}, /* 先手 */
    {"note;board\n\"a\nb\";" SAMPLE "\n", ONE},
    {"id,board\n1," SAMPLE "\n\nBlack to move", ONE "4:turn_in_text"},
    {"id,board\n1," SAMPLE "\n\nTBD\n3," SAMPLE, ONE "4:not_a_board"},
    {"id,board\n1," SAMPLE "\n\"\"\n", ONE "3:not_a_board"},
    {"board,note\n" SAMPLE ",\"\n" OTHER_CELLS ",\"\n", "2:open_quote"},
    {"id,board\n1,\"" SAMPLE "\n2," OTHER_CELLS "\"\n", "2:open_quote"},
    {"boards=" SAMPLE "%0A" OTHER_CELLS, BOTH},
    {"boards=2\nid=7\n" ROWS OTHER, BOTH},
    {"board=" ARRAY "\nboard=" ARRAY "\n", ONE ONE},
    {"board=" ARRAY "board=" ARRAY, ONE "1:unexpected_character"},
    {"const new_board_to_solve = " ARRAY "\nb = ['" OTHER_CELLS "']", BOTH},
    {"Black to move: board = " ARRAY, "1:turn_in_text"},
    {"turn: W board=" ARRAY, "1:turn_in_text"},
    {"# old = " ARRAY "\n" OTHER, "1:bad_cell"},
    {SAMPLE "\nBWBX WBWB BWBW WBWO x=" ARRAY, ONE "2:bad_cell"},
    {"board=" SAMPLE "&_=1\n" OTHER_CELLS, "1:unknown_field"},
    {"boards=%5B\"TBD\",\"" SAMPLE "\"]", "not_a_board " ONE},
    {"boards=%5B'" SAMPLE "',", ONE "1:unexpected_end"},
    {"boards=boards%3D" SAMPLE, "1:not_a_board"},
    {"turn=B\nboard=" ARRAY, "1:unknown_field"},
    {"B=BO/WBWB/BWBW/WBWO", "1:bad_cell"},
};

START_TEST(streams_read_the_same_however_they_are_cut)
{
    const char *expected = streams[_i].read;
    size_t compared = strchr(expected, ':') != NULL ? strlen(expected) : DESCRIPTION_SIZE;
    for (size_t piece = strlen(streams[_i].text) + 1; piece > 0; piece--) {
        char read[DESCRIPTION_SIZE];
        read_all(streams[_i].text, piece, read);
        EXPECT(strncmp(read, expected, compared) == 0, "%s\nread by %zu as: %s", streams[_i].text,
               piece, read);
    }
}
END_TEST

START_TEST(a_board_is_ready_as_soon_as_it_has_arrived)
{
    static const char *const texts[] = {ROWS,
                                        "BWBO\rWBWB\rBWBW\rWBWO\r",
                                        "BWBO\n\nWBWB\n\nBWBW\n\nWBWO\n",
                                        "Test\n" SAMPLE "\n",
                                        "id,board\n1," SAMPLE "\n",
                                        ARRAY,
                                        "{\"board\":\"\\u0042WBOWBWBBWBWWBWO\",\"id\":1}"};
    struct reader reader;
    struct problem problem;
    const struct pieces *pieces = open_reader(&reader, texts[_i], 1, &problem);
    ck_assert(reader_next(&reader) && !pieces->has_ended);
    ck_assert(reader.part == PART_BOARD || reader.part == PART_JSON);
}
END_TEST

#define SAMPLE_AS_READ "`rows`:[`BWBO`,`WBWB`,`BWBW`,`WBWO`]"
#define EIGHT "BBBBWWWW\nWWWWBBBB\n"
#define EIGHT_AS_READ "`BBBBWWWW`,`WWWWBBBB`"
#define FIVE_AS_READ "`rows`:[`BBBWO`,`BWWOW`,`BBWWW`,`WBWWB`,`BWBBB`]"

static const struct {
    int size;
    enum reason reason;
    const char *text;
    const char *members;
} refusals[] = {
    {4, REASON_ROW_COUNT, "", "`found`:0,`expected`:4,`rows`:[]"},
    {4, REASON_EXTRA_TEXT, "['BWBO', 'WBWB', 'BWBW', 'WBWO', 'x']",
     "`rows`:[`BWBO`,`WBWB`,`BWBW`,`WBWO`,`?`]"},
    {4, REASON_SECOND_BOARD, ROWS "\n" OTHER, SAMPLE_AS_READ ",`line`:6"},
    {4, REASON_SECOND_BOARD, SAMPLE OTHER_CELLS "\n", SAMPLE_AS_READ},
    {4, REASON_EXTRA_TEXT, ROWS "BWBW\n", SAMPLE_AS_READ ",`line`:5"},
    {4, REASON_STONE_COUNT, "\nBBBB\nWBWB\nBWBW\nWBWO",
     "`found`:{`black`:9,`white`:6,`blank`:1},`expected`:{`black`:7,`white`:7,`blank`:2},`rows`:[`"
     "BBBB`,`WBWB`,`BWBW`,`WBWO`]"},
    {4, REASON_ROW_LENGTH, SAMPLE "B",
     "`row`:3,`found`:5,`expected`:4,`rows`:[`BWBO`,`WBWB`,`BWBW`,`WBWOB`]"},
    {4, REASON_ROW_LENGTH, "BWBO/WBW/BWBW/WBWO",
     "`row`:1,`found`:3,`expected`:4,`rows`:[`BWBO`,`WBW`,`BWBW`,`WBWO`]"},
    {4, REASON_ROW_LENGTH, "BWBO WBWB BWBW WBWOB",
     "`row`:3,`found`:5,`expected`:4,`rows`:[`BWBO`,`WBWB`,`BWBW`,`WBWOB`]"},
    {4, REASON_ROW_LENGTH, "BWBOWBWBBWBWWBW",
     "`row`:3,`found`:3,`expected`:4,`rows`:[`BWBO`,`WBWB`,`BWBW`,`WBW`]"},
    {4, REASON_BAD_CELL, "ＢＷＢＯ\nＷＸＷＢ\n\nXXXX\nＷＢＷ\nBBBB",
     "`row`:1,`col`:1,`found`:`Ｘ`,`rows`:[`BWBO`,`W?WB`,`????`,`WBW`],`line`:2"},
    {4, REASON_BAD_CELL, "BWBX\nWBWB\nThe end\nBWBW",
     "`row`:0,`col`:3,`found`:`X`,`rows`:[`BWB?`,`WBWB`],`line`:1"},
    {5, REASON_OTHER_SIZE, "1 BWBO\n2 WBWB\n3 BWBW\n4 WBWO",
     "`found`:4,`expected`:5," SAMPLE_AS_READ},
    {4, REASON_OTHER_SIZE, "BWBOWBWB\nBWBWWBWO\n" EIGHT EIGHT EIGHT,
     "`found`:8,`expected`:4,`rows`:[`BWBOWBWB`,`BWBWWBWO`," EIGHT_AS_READ "," EIGHT_AS_READ
     "," EIGHT_AS_READ "]"},
    {4, REASON_OTHER_SIZE, FIVE_ROWS, "`found`:5,`expected`:4," FIVE_AS_READ},
    {8, REASON_OTHER_SIZE, "BBBWOBWWOWBBWWWWBWWBBWBBB", "`found`:5,`expected`:8," FIVE_AS_READ},
    {8, REASON_OTHER_SIZE, SAMPLE "\n" SAMPLE "\n" SAMPLE "\n" SAMPLE,
     "`found`:4,`expected`:8," SAMPLE_AS_READ},
    {4, REASON_ROW_LENGTH, "BBBWO\nBWWOW\nBBXWW\nWBWWB\nBWBBB",
     "`row`:0,`found`:5,`expected`:4,`rows`:[`BBBWO`,`BWWOW`,`BB?WW`,`WBWWB`],`line`:1"},
    {5, REASON_STONE_COUNT, "WWBWO/BWWOW/BBWWW/WBWWB/BWBBB",
     "`found`:{`black`:10,`white`:13,`blank`:2},`expected`:{`black`:11,`white`:12,`blank`:2},`rows`"
     ":[`WWBWO`,`BWWOW`,`BBWWW`,`WBWWB`,`BWBBB`]"},
};

START_TEST(a_refusal_holds_its_facts_and_the_rows_as_read)
{
    struct board board;
    struct problem problem;
    struct reading reading = {.size = refusals[_i].size};
    ck_assert(!board_read_text(refusals[_i].text, reading, &board, &problem));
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
        EXPECT(board_read_text(printed, (struct reading){.size = CLASSIC_SIZE}, &read, &problem),
               "%s", printed);
        EXPECT(read.black == board.black && read.white == board.white, "%s", printed);
    }
}
END_TEST

TEST_GROUP("input", "reader")
{
    tcase_add_loop_test(tests, streams_read_the_same_however_they_are_cut, 0, COUNT_OF(streams));
    tcase_add_loop_test(tests, a_board_is_ready_as_soon_as_it_has_arrived, 0, 7);
    tcase_add_loop_test(tests, a_refusal_holds_its_facts_and_the_rows_as_read, 0,
                        COUNT_OF(refusals));
    tcase_add_test(tests, every_classic_board_reads_back);
}
