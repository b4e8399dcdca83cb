/* Hands a request's query string and body out to the fields that its route takes. */
#ifndef FOURLINE_INPUT_REQUEST_H
#define FOURLINE_INPUT_REQUEST_H

#include "lib/input/input.h"
#include "lib/input/options.h"

/* What a route takes as its body, and so as its first field. */
enum body_shape {
    BODY_NONE,
    BODY_OBJECT,  /* with `board`; its members are parsed whole, so the body must be small */
    BODY_BOARD,   /* that, or a form, or the board by itself */
    BODY_RESULTS, /* an object with `results`, for request_result() */
    BODY_BOARDS,  /* an object or a form with `boards`, or those alone, for request_board() */
};

/* What a route takes. */
struct request_rules {
    enum body_shape shape;
    enum option_user user;
    int items_max;
    long long nodes_max;
};

struct request_input {
    struct option_values options;
    struct board board; /* if it takes one */
    size_t count;       /* of the results or the boards */

    struct request_rules rules;
    struct field fields[FIELDS_MAX];
    int field_count;
    struct buffer query;     /* decoded */
    struct buffer converted; /* a body that came in UTF-16 */
    struct buffer items;     /* a struct item for each of the boards */
    cJSON *json;             /* the trees that the fields point to, in a chain */
    cJSON *result;           /* the one that was given last */
    struct input body;
};

/* Call request_free() whatever follows. `budget` may be NULL. */
void request_start(struct request_input *input, struct budget *budget);
void request_free(struct request_input *input);

/* `body` is NULL for a method that has none. Otherwise it has a NUL after it, and outlives the
 * input. All the items are found first, so a list that is too long or is broken costs no search.
 * `options.lang` is set even if this fails, so that the problem can be worded. */
bool request_read(struct request_input *input, struct request_rules rules, const char *query,
                  const char *body, size_t length, struct problem *problem);

/* Ask for these in order. A bad board still has its id, and a result lasts until the next call. */
bool request_board(struct request_input *input, size_t index, struct item *item,
                   struct problem *problem);
bool request_result(struct request_input *input, size_t index, struct field *result,
                    struct problem *problem);

#endif
