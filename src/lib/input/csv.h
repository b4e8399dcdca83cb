/* Tables with a column of boards, as spreadsheets, pandas and Markdown write them. Fields may be
 * quoted as in RFC 4180. */
#ifndef FOURLINE_INPUT_CSV_H
#define FOURLINE_INPUT_CSV_H

#include "lib/input/reader.h"
#include "lib/input/source.h"

/* Holds the largest board in any form. A longer field is cut, and is then no board. */
enum { CSV_FIELD_MAX = 2048 };

struct csv {
    char separator;
    int column;         /* of the boards */
    int names;          /* how many columns have one */
    const char *option; /* that a column is named for, or NULL */
    bool has_second_column_of_boards;
    bool has_boards; /* so far */
};

struct csv_row {
    size_t line;
    int fields;
    bool has_text;
    bool has_words; /* and is not only ruled */
    size_t length;
    char cell[CSV_FIELD_MAX + 1]; /* the board's field, or until that is reached the first */
};

/* Whether the line names a column of boards among others. If so, `csv` is ready for the rows. */
bool csv_read_header(struct csv *csv, struct text line);

/* Whether the first line under such a header is a row of that table. If not, the header is only a
 * title, as "Board,,," is above a board with a cell in each column. */
bool csv_is_first_row(const struct csv *csv, struct text line, int size);

/* READ_BOARD means that the row's cell must hold the next board. */
enum read_result csv_next(struct csv *csv, struct source *source, struct csv_row *row,
                          struct draft *error);

/* Whether the line is a board of this size among other fields, as a table's row is. */
bool csv_is_like_row(struct text line, int size);

#endif
