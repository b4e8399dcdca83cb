/* Reads an input line by line, by the rules of docs/boards.md, and gives its parts in order: boards
 * in text or in a table, JSON values, or a form. The first fault ends the reading, since after it
 * nobody can tell where the next board starts. */
#ifndef FOURLINE_INPUT_READER_H
#define FOURLINE_INPUT_READER_H

#include "lib/input/csv.h"
#include "lib/input/draft.h"
#include "lib/input/json_check.h"

enum { BOARD_TEXT_MAX = 2048 }; /* of a table's cell or an array; it holds the largest board */

enum part {
    PART_NONE,
    PART_BOARD,
    PART_JSON,  /* valid, or a list that is valid as far as a stream's window reaches */
    PART_FORM,  /* all the rest of the source, from its `next` */
    PART_FAULT, /* the source's `next` is its place, or NULL if it has none */
    PART_END,
};

struct reader {
    struct source source;
    struct reading reading;
    bool is_field; /* it holds only text: no JSON and no form */
    bool has_boards;
    bool has_header;    /* which counts as a board for the text below it */
    bool after_gap;     /* in a table */
    enum part line_has; /* before the source's `next` */
    int lists_open;     /* brackets in text */
    int lines_tried;    /* as a header or a form */
    size_t text_until;  /* the offset up to which a bracket is known to start no JSON */
    const char *title;  /* the first text since the last board, which the next board will judge */
    int title_lines;
    struct csv csv; /* has a separator once a header has been read */
    struct skipped skipped;

    /* The part that was read last. */
    const char *start;
    struct board board;
    struct json_check json;
};

/* Its source is opened by the caller. */
void reader_start(struct reader *reader, struct reading reading, bool is_field);
enum part reader_next(struct reader *reader, struct problem *problem);

/* For an input that must hold one board, given its first part. If that is JSON, the caller has read
 * its board into the reader. */
bool reader_finish_one(struct reader *reader, enum part first, struct problem *problem);

/* Reads a string that must hold one board. */
bool board_read_text(const char *text, struct reading reading, struct board *board,
                     struct problem *problem);

/* Adds the line of the fault to its problem, if the text has several. */
void reader_name_line(struct reader *reader, struct problem *problem);

#endif
