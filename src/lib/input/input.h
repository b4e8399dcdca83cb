/* Gives the boards of an input one by one, for the batch and for the command alike, in constant
 * memory. It takes the reader's parts, and goes into those that hold many: lists and forms. */
#ifndef FOURLINE_INPUT_INPUT_H
#define FOURLINE_INPUT_INPUT_H

#include "lib/input/field.h"
#include "lib/input/reader.h"

/* Its pointers last until the next item is read from a stream. */
struct item {
    struct board board;
    struct value json; /* the value that holds the board; or none, if that is text */
    struct value id;
    bool is_listed; /* in an array */
};

enum list_kind { NO_LIST, BARE_LIST, LIST_IN_OBJECT };

/* The caller zeroes all but the reader, which it opens, and frees `form` at the end. */
struct input {
    enum list_kind list;
    size_t count;       /* of the items so far */
    struct buffer form; /* decoded */
    struct reader reader;
};

/* Finds the next item, starting with any part that the reader holds. At the end it gives none, and
 * leaves PART_END in the reader. False at a fault, which the reader's source then has. */
bool input_next(struct input *input, struct item *item);

/* Reads the board and the id of an item in JSON. It stands alone, so a fault ends nothing. */
bool item_read(struct item *item, size_t index, struct reading reading, struct problem *problem);

/* Adds the item's id, if it has one, to the JSON object that was written last. */
void item_add_id(const struct item *item, struct buffer *out);

/* Takes text of any form, or an array of rows or of all the cells. */
bool field_read_board(const struct field *field, struct reading reading, struct board *board);

#endif
