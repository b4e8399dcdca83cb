/* Hands a request's query string and body out to the fields that its route takes. */
#ifndef FOURLINE_INPUT_REQUEST_H
#define FOURLINE_INPUT_REQUEST_H

#include "lib/input/input.h"
#include "lib/input/options.h"

/* What a route takes as its body, and so as its first field. */
enum body_shape {
    BODY_NONE,
    BODY_OBJECT,  /* with `board`; its members are parsed whole, so the route must take only small
                     bodies */
    BODY_BOARD,   /* that, or a form, or the board by itself */
    BODY_RESULTS, /* an object with `results`, for input_next_value() */
    BODY_BOARDS,  /* an object or a form with `boards`, or those by themselves, for input_next() */
};

struct request_input {
    struct option_values options;
    struct board board; /* if it takes one */
    size_t count;       /* of the results or the boards */
    struct input body;

    enum body_shape shape;
    struct field fields[FIELDS_MAX];
    int field_count;
    struct buffer query;     /* decoded */
    struct buffer converted; /* a body that came in UTF-16 */
    struct text text;        /* the body */
    enum finder_mode mode; /* for boards that are all of it; in only JSON they have been counted */
    cJSON *json;           /* the trees that the fields point to, in a chain */
    const char *list;      /* the array of the first field, if that is a list */
};

/* What a route takes. */
struct request_rules {
    enum body_shape shape;
    enum option_user user;
    int items_max;
    long long nodes_max;
};

/* Call request_free() whatever follows. `budget` may be NULL. */
void request_start(struct request_input *input, struct budget *budget);
void request_free(struct request_input *input);

/* `body` is NULL for a method that has none. Otherwise it has a NUL behind it, and outlives the
 * input. `options.lang` is set even if this fails, so that the problem can be worded. */
bool request_read(struct request_input *input, struct request_rules rules, const char *query,
                  const char *body, size_t length, struct problem *problem);

#endif
