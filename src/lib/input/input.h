/* Gives the boards of an input one by one, for the batch and for the command alike, in constant
 * memory. It takes the reader's parts, and goes into those that hold many: lists and forms. */
#ifndef FOURLINE_INPUT_INPUT_H
#define FOURLINE_INPUT_INPUT_H

#include "lib/input/reader.h"

/* Its pointers last until the next item is read from a stream. */
struct item {
    struct board board;
    const char *json; /* the value that holds the board, or NULL if that is text */
    bool is_listed;   /* in an array */
    const char *id;   /* as it stands in the JSON, or NULL */
    size_t id_length;
};

enum list_kind { NO_LIST, BARE_LIST, LIST_IN_OBJECT, LIST_OF_REQUEST };

/* The caller zeroes all but the reader, which it starts, and frees `form` at the end. */
struct input {
    enum part ahead; /* that the caller has taken from the reader, to look at */
    enum list_kind list;
    size_t list_start;   /* the count before it */
    size_t count;        /* of all items so far */
    struct field boards; /* problems point at its items */
    struct buffer form;  /* decoded */
    struct reader reader;
};

/* Finds the next item: PART_BOARD, PART_JSON, PART_FAULT or PART_END. */
enum part input_next(struct input *input, struct item *item, struct problem *problem);

/* Reads the board and the id of the JSON that the reader has checked last. Such an item stands
 * alone, so the next can be read after a fault in it. */
bool input_read_json(struct input *input, size_t index, struct item *item, struct problem *problem);

enum part input_enter_list(struct input *input, const char *array, enum list_kind kind);

/* Adds the item's id, if it has one, to the JSON object that was written last. */
void item_add_id(const struct item *item, struct buffer *out);

#endif
