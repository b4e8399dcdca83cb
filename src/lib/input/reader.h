/* Reads any number of boards of one size from UTF-8 that may arrive in pieces, in constant memory.
 * docs/boards.md says what the text may look like. */
#ifndef FOURLINE_INPUT_READER_H
#define FOURLINE_INPUT_READER_H

#include <stdio.h>

#include "lib/input/row_queue.h"

enum read_result {
    READ_BOARD,
    READ_MORE, /* the text ran out and is not complete */
    READ_END,
    READ_TITLE, /* only if it pauses at titles */
    READ_ERROR, /* final: past a bad board, nobody can tell where the next one starts */
};

/* Sets a fault that is about a piece of text, and has no rows to show. */
static inline enum read_result read_fail(struct draft *error, enum reason fault, size_t line,
                                         const char *text)
{
    *error = (struct draft){.fault = fault, .line = line};
    snprintf(error->text, sizeof error->text, "%.*s", TEXT_QUOTE_SIZE - 1, text);
    return READ_ERROR;
}

struct board_reader {
    int size;
    struct line_scanner scanner;
    size_t boards_read;
    size_t board_line;      /* where the last of them starts */
    bool pauses_at_titles;  /* after each line above the first rows */
    bool within_line;       /* the last row came from a line that has yet to end */
    bool taking_whole_line; /* the open line did not start with a board */
    bool labelled;          /* the first row of the last board had a number before it */
    int lists_open;
    uint64_t title_symbols; /* of the titles that follow */
    int titles_like_rows;   /* how many have come one after another */
    struct draft titles;    /* those, in case they prove to be a board in unknown letters */
    struct draft
        suspects; /* lines above the first board: titles if its rows are bare, else slips */
    struct row_queue queue;
};

void board_reader_start(struct board_reader *reader, int size);

/* Consumes text up to the end of the next board. After READ_ERROR, `error` has a fault. */
enum read_result board_reader_next(struct board_reader *reader, struct text *text,
                                   struct board *board, struct draft *error);

/* A short cut for large files: takes the next board if it is bare lines and is sound. */
bool board_reader_take_plain(struct board_reader *reader, const char **next, const char *end,
                             struct board *board);

#endif
