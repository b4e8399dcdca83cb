/* Works out what a request's body is from its content, whatever its Content-Type says. */
#ifndef FOURLINE_API_BODY_H
#define FOURLINE_API_BODY_H

#include "lib/api/json_nodes.h"
#include "lib/base/text.h"
#include "lib/input/json_check.h"

/* What an endpoint takes. */
enum body_form {
    /* An object. Its members become trees of up to forty times their text, so the route must take
     * only small bodies. So must one of the next form. */
    FORM_JSON,
    /* That, or a form, or a board by itself as the value of the first field. */
    FORM_JSON_OR_TEXT,
    /* An object whose first field is a long array, which is read with body_next_item(). */
    FORM_JSON_WITH_LIST,
    /* That, or a form, or boards by themselves, all of which are read with board_list.h. */
    FORM_BOARDS,
};

enum body_kind {
    BODY_EMPTY,
    BODY_JSON,
    BODY_JSON_LINES, /* whose values are the list */
    BODY_FORM,       /* written as a query string is */
    BODY_TEXT,
};

/* The items of a long array, or the values of JSON lines. */
struct json_list {
    const char *next;
    int count;
};

/* Starts as all zeros but for the budget of `converted`. */
struct body {
    enum body_kind kind;
    struct text text;  /* UTF-8, if it is anything */
    const char *value; /* the first of JSON, or the start of a form */
    bool among_titles; /* the JSON has titles or fences around it */
    struct buffer converted;
    struct buffer form; /* decoded */
    struct json_list list;
    struct json_nodes nodes;
};

/* bytes[length] must be a NUL, and the bytes must outlive the body. Call body_free() whatever the
 * result. */
bool body_read(struct body *body, const char *bytes, size_t length, enum body_form form,
               struct problem *problem);

/* Whether the text starts with a name and '='. */
bool body_starts_with_field(const char *text);

/* Returns the text of the list's next item. */
const char *body_take_item(struct body *body);

/* Parses the list's next item, for the caller to delete. NULL, with a problem, if it cannot. */
cJSON *body_next_item(struct body *body, struct problem *problem);

void body_free(struct body *body);

#endif
