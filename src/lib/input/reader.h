/* Reads an input line by line, by the rules of docs/boards.md, and gives its parts in order. The
 * first fault ends the reading, since after it nobody can tell where the next board starts. */
#ifndef FOURLINE_INPUT_READER_H
#define FOURLINE_INPUT_READER_H

#include "lib/input/csv.h"
#include "lib/input/json_check.h"
#include "lib/input/rows.h"

enum { BOARD_TEXT_MAX = 2048 }; /* of a table's cell or an array; it holds the largest board */

enum part {
    PART_NONE,
    PART_BOARD, /* in text or in a table */
    PART_JSON,  /* valid, or valid as far as a stream's window reaches */
    PART_FORM,  /* all the rest of the source, from its `next` */
    PART_END,
};

struct reader {
    struct source source;
    bool holds_one; /* as a string or a cell does, which is only text */
    bool has_boards;
    bool has_header;     /* which counts as a board for the text below it */
    bool after_gap;      /* in a table */
    enum part line_has;  /* before the source's `next` */
    int lists_open;      /* brackets in text */
    int lines_tried;     /* as a header, a form or a named list */
    size_t text_until;   /* the offset up to which a bracket is known to start no JSON */
    size_t titles_until; /* and that up to which name=value is known to start no form */
    const char *title;   /* the first text since the last board, which the next board will judge */
    int title_lines;
    struct csv csv;
    enum part part;    /* that was read last */
    const char *start; /* of that part */
    struct board board;
    struct skipped skipped; /* from its marks on, nothing is zeroed at the start */
    struct json_check json;
};

/* The source gets the fault when a function below returns false. */
void reader_open(struct reader *reader, const char *text, struct reading reading,
                 struct problem *problem);
bool reader_next(struct reader *reader);

/* After the first part of an input that must hold one board, and that is no JSON or has had its
 * board read into the reader. */
bool reader_finish_one(struct reader *reader);

/* Adds the line of the fault to its problem, if the text has several, and returns false. */
bool reader_name_line(struct reader *reader, bool expects_one);

/* Reads a string that must hold one board. */
bool board_read_text(const char *text, struct reading reading, struct board *board,
                     struct problem *problem);

#endif
