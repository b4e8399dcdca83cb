/* The boards of a batch, one at a time, whether they came as JSON or as a file of text. */
#ifndef FOURLINE_API_BOARD_LIST_H
#define FOURLINE_API_BOARD_LIST_H

#include "lib/api/call.h"
#include "lib/input/reader.h"

struct board_list {
    int count;
    struct field item; /* the board that was taken last */

    int size;
    struct body *body; /* NULL for text */
    struct text text;
    struct board_reader reader;
};

/* `field` is the first of a call that was read as FORM_BOARDS. A fault anywhere in a text fails the
 * call, because nobody can tell which board comes after it. */
bool board_list_open(struct board_list *list, struct call *call, const struct field *field,
                     int size, int most);

/* Takes the next of `count` boards. If it is bad, the next can still be taken. */
bool board_list_next(struct board_list *list, struct board *board, struct problem *problem);

#endif
