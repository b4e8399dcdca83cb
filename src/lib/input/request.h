/* Hands a request's query string and body out to the fields that its route takes. */
#ifndef FOURLINE_INPUT_REQUEST_H
#define FOURLINE_INPUT_REQUEST_H

#include "lib/input/input.h"
#include "lib/input/options.h"

/* What a route takes as its body, and so as its first field. */
enum body_shape {
    BODY_NONE,
    BODY_OBJECT,  /* with `board` */
    BODY_RESULTS, /* an object with the array `results` */
    BODY_BOARD,   /* an object or a form with `board`, or the board by itself */
    BODY_BOARDS,  /* the same with `boards`, for request_board() */
};

/* The caller sets the first five members, and calls request_free() after request_read(). */
struct request_input {
    enum body_shape shape;
    size_t items_max;
    long long nodes_max;
    struct budget *budget; /* or NULL */
    struct problem *problem;

    struct option_values options;
    struct board board; /* if it takes one; `body` counts the results or the boards */
    int field_count;
    struct buffer query;     /* decoded */
    struct buffer converted; /* a body that came in UTF-16 */
    struct buffer items;     /* a struct item for each of the boards */
    struct input body;       /* request_read() zeroes from `options` to its reader's arrays */
    struct field fields[FIELDS_MAX];
};

/* `body` is NULL for a method that has none. Otherwise it has a NUL after it, and outlives the
 * input. All the items are found first, so a list that is too long or is broken costs no search.
 * `options.lang` is set even if this fails, so that the problem can be worded. */
bool request_read(struct request_input *input, enum option_user user, const char *query,
                  const char *body, size_t length);

/* Ask for these in order, with one `item` that starts as zeros. A bad board still has its id. */
bool request_board(struct request_input *input, size_t index, struct item *item);

void request_free(struct request_input *input);

#endif
