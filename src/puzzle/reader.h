/* Reads any number of boards from text that may arrive in pieces, in constant memory. */
#ifndef FOURLINE_PUZZLE_READER_H
#define FOURLINE_PUZZLE_READER_H

#include "base/text.h"
#include "puzzle/line.h"

enum read_result {
    READ_BOARD,
    READ_MORE, /* the text ran out and is not complete */
    READ_END,
    READ_ERROR, /* final: past a bad board, nobody can tell where the next one starts */
};

enum { READER_ROWS_MAX = 16 * CLASSIC_SIZE };

struct read_row {
    struct board stones; /* in the top row's cells */
    bool after_gap;      /* an empty line stands above it */
    size_t line;
};

/* Starts as all zeros. */
struct board_reader {
    size_t lines_ended;
    struct line line;
    bool after_carriage_return;
    bool after_gap;
    bool past_titles;
    struct line title; /* the last one skipped, in case it proves to be a badly mistyped row */
    size_t title_line;
    int row_count;
    struct read_row rows[READER_ROWS_MAX]; /* a board, and the look-ahead that may confirm it */
};

/* Consumes text up to the end of the next board. */
enum read_result board_reader_next(struct board_reader *reader, struct text *text,
                                   struct board *board, struct board_error *error);

/* Reads a text that must hold exactly one board. */
bool board_from_text(struct text text, struct board *board, struct board_error *error);

/* Reads a board from four UTF-8 strings, a row each. */
bool board_from_rows(const char *const rows[CLASSIC_SIZE], struct board *board,
                     struct board_error *error);

#endif
