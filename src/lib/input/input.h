/* Reads any number of boards from text, tables, JSON or a form, for the batch and for the command
 * alike. It is fed bytes and asked for the next item, and takes constant memory and linear time.
 * docs/boards.md says what the input may look like. */
#ifndef FOURLINE_INPUT_INPUT_H
#define FOURLINE_INPUT_INPUT_H

#include "lib/input/finder.h"

enum item_kind {
    ITEM_BOARD,
    ITEM_BAD_BOARD, /* the problem takes the place of one board, and the next can be read */
    ITEM_FAULT,     /* the problem is final, because it hides where the next board starts */
    ITEM_MORE,      /* feed it, and ask again */
    ITEM_END,
};

struct item {
    struct board board;
    size_t line;   /* of a problem, from 1; 0 if the problem is that there is no board at all */
    size_t number; /* of a bad board in JSON, where many may share a line, from 1; otherwise 0 */
};

/* What is next in an array of boards. */
enum list_place { OUTSIDE_LIST, BEFORE_ITEM, AFTER_ITEM, AFTER_LIST };

struct input {
    enum list_place place;
    bool list_is_member; /* of an object */
    bool ends_with_list;
    struct field list;  /* problems point at its items */
    struct buffer form; /* decoded */
    struct finder finder;
};

/* Call input_free() when it has been read. `budget` may be NULL. */
void input_start(struct input *input, int size, struct budget *budget);
void input_free(struct input *input);

/* Adds bytes of UTF-8 or UTF-16. No bytes means the end. False if memory runs out. */
bool input_feed(struct input *input, const char *bytes, size_t length);

enum item_kind input_next(struct input *input, struct item *item, struct problem *problem);

/* The rest serves request.c, where the input has come whole. */

/* Counts the boards of a text and goes back to its start. Only a final fault is a problem. */
bool input_count(struct input *input, struct text text, bool is_field, size_t *count,
                 struct problem *problem);

/* Makes a checked array all that is left to read. */
void input_keep_to_list(struct input *input, const char *array);

/* Parses that array's next item, which must exist. It lasts until the next call. */
bool input_next_value(struct input *input, struct field *item, struct problem *problem);

/* Hands out the form that was found. With `many`, its first field may also be called board. */
bool input_read_form(struct input *input, struct field *fields, int count, bool many,
                     struct problem *problem);

#endif
