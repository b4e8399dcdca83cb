/* Reads any number of boards from text, tables, JSON or a form, for the batch and for the command
 * alike, in constant memory and linear time. docs/boards.md says what the input may look like. */
#ifndef FOURLINE_INPUT_INPUT_H
#define FOURLINE_INPUT_INPUT_H

#include "lib/input/finder.h"

enum item_kind {
    ITEM_BOARD,
    ITEM_BAD_BOARD, /* the problem takes the place of one board, and the next can be read */
    ITEM_FAULT,     /* the problem is final, because it hides where the next board starts */
    ITEM_END,
};

struct item {
    struct board board;
    size_t line;   /* of a problem, from 1; 0 if the problem is that there is no board at all */
    size_t number; /* of a bad board in JSON, where many may share a line, from 1; otherwise 0 */
};

enum list_kind { NO_LIST, BARE_LIST, LIST_IN_OBJECT, CHECKED_LIST /* of a request */ };

struct input {
    bool is_body;  /* of a request, and not a file */
    bool is_field; /* of a query or a form, which holds only text */
    enum list_kind list;
    bool list_has_items; /* so far */
    struct field boards; /* problems point at its items */
    struct buffer form;  /* decoded */
    struct finder finder;
};

/* Starts to read a stream, which must last until input_close(). */
void input_open(struct input *input, int size, struct stream *stream);
void input_close(struct input *input);

enum item_kind input_next(struct input *input, struct item *item, struct problem *problem);

/* The rest serves request.c, where the input has come whole. */

/* Starts at the top of a text, which must have a NUL behind it. */
void input_start(struct input *input, struct text text, int size, enum finder_mode mode);

/* Counts the boards that are left, and uses them up. Only a final fault is a problem. */
bool input_count(struct input *input, size_t *count, struct problem *problem);

/* Moves to the first item of an array. */
void input_enter_list(struct input *input, const char *array, enum list_kind kind);

/* Parses that array's next item, which must exist. It lasts until the next call. */
bool input_next_value(struct input *input, struct field *item, struct problem *problem);

#endif
