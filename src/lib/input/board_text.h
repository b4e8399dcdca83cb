/* Boards in text of any kind: rows, or a table under its header. Also finds why a text fails. */
#ifndef FOURLINE_INPUT_BOARD_TEXT_H
#define FOURLINE_INPUT_BOARD_TEXT_H

#include "lib/input/csv.h"

/* Only so much of a line is looked at to tell whether it is a header, a form or JSON. */
enum { LINE_LENGTH_MAX = 16 * 1024 };

enum text_part { IN_TITLES, IN_ROWS, IN_TABLE };

struct text_reader {
    enum text_part part;
    struct board_reader rows; /* counts the boards, those of a table included */
    struct csv table;
};

void text_reader_start(struct text_reader *reader, int size);

/* As board_reader_next(), but waits for a stream. Above the first board, it returns READ_TITLE
 * after each line, so that its caller can look at the next. */
enum read_result text_reader_next(struct text_reader *reader, struct source *source,
                                  struct board *board, struct draft *error);

/* Reads a text that must hold exactly one board. */
bool board_read_text(struct text text, int size, struct board *board, struct problem *problem);

bool board_text_is_one_board(struct text text, int size);

/* Whether the text has boards and no fault, at some size. */
bool board_text_is_sound(struct text text);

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
