/* Boards in text of any kind: rows, or a table under its header. Also says what is wrong with it.
 */
#ifndef FOURLINE_INPUT_BOARD_TEXT_H
#define FOURLINE_INPUT_BOARD_TEXT_H

#include "lib/input/csv.h"

/* A longer line is neither a table's header nor a title above JSON, so it need not be held. */
enum { TITLE_LENGTH_MAX = 16 * 1024 };

enum text_part {
    IN_TITLES,
    UNDER_HEADER, /* which may yet prove to be a title */
    IN_ROWS,
    IN_TABLE,
};

struct text_reader {
    enum text_part part;
    bool has_met_header;
    bool header_is_no_title;
    struct board_reader rows; /* counts the lines and the boards, those of a table included */
    struct csv table;
};

void text_reader_start(struct text_reader *reader, int size);

/* As board_reader_next(), for UTF-8. Above the first board, it returns READ_TITLE after each line,
 * so that its caller can look at the next. */
enum read_result text_reader_next(struct text_reader *reader, struct text *text,
                                  struct board *board, struct draft *error);

/* How many boards the text has, as far as it has arrived. 0 if it has a fault at this size. */
size_t board_text_count(struct text text, int size, struct board *first);

/* Reads a text that must hold exactly one board. */
bool board_read_text(struct text text, int size, struct board *board, struct problem *problem);

/* Looks for the cause of a fault in the text, which starts at that line, and changes the draft if
 * that is another size, another encoding, or a table's missing header. */
void board_text_find_cause(struct text text, size_t first_line_number, struct draft *draft);

/* Whether a text in which no board was found is in another encoding, or is no text at all. */
bool board_text_is_not_utf8(struct text text);

/* Whether the text has half the stones of a board, as even a badly mistyped one has. */
bool board_text_has_stones(struct text text);

/* A line end behind the last line does not make a second. */
bool board_text_has_several_lines(struct text text);

#endif
