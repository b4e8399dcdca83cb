/* Tables with a column of boards, as spreadsheets, pandas and Markdown write them. Fields may be
 * quoted as in RFC 4180. The text is UTF-8, and may arrive in pieces. */
#ifndef FOURLINE_INPUT_CSV_H
#define FOURLINE_INPUT_CSV_H

#include "lib/input/reader.h"

/* Holds the largest board in any form. A longer field is cut, and is then no board. */
enum { CSV_FIELD_MAX = 2048 };

enum csv_quoting { CSV_BARE, CSV_IN_QUOTES, CSV_AFTER_QUOTE };

struct csv {
    /* What the header says. */
    char separator;
    int column;         /* of the boards */
    int names;          /* how many columns have one */
    const char *option; /* that a column is named for, or NULL */
    bool has_second_column_of_boards;
    size_t header_line;

    size_t line; /* that is being read */
    bool after_carriage_return;
    bool after_gap;    /* an empty or ruled line lies between the last board and here */
    bool has_boards;   /* so far */
    size_t empty_line; /* the first since the last board that holds none, or 0 */

    /* The row that is being read. */
    size_t row_line;
    int index; /* of its open field */
    bool row_has_ended;
    enum csv_quoting quoting;
    bool field_has_text;
    bool row_has_text;
    bool row_has_words; /* and is not only ruled */
    char last_byte;
    size_t length;
    char cell[CSV_FIELD_MAX + 1]; /* the board's field, or until that is reached the first */
};

/* Whether the line names a column of boards among others. If so, `csv` is ready for the rows. */
bool csv_read_header(struct csv *csv, struct text line, size_t line_number);

/* Whether the first line under such a header is a row of that table. If not, the header is only a
 * title, as "Board,,," is above a board with a cell in each column. */
bool csv_is_first_row(const struct csv *csv, struct text line, int size);

/* READ_BOARD means that `cell` is the next row's board, which `row_line` is the line of. */
enum read_result csv_next(struct csv *csv, struct text *text, struct draft *error);

/* Whether the line is a board of this size among other fields, as a table's row is. */
bool csv_is_like_row(struct text line, int size);

#endif
