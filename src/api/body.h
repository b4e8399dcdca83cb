/* Works out what a request's body is from its content, whatever its Content-Type says. */
#ifndef FOURLINE_API_BODY_H
#define FOURLINE_API_BODY_H

#include <cJSON.h>

#include "base/text.h"
#include "wire/json_check.h"

/* What an endpoint takes. */
enum body_form {
    FORM_JSON,
    FORM_JSON_OR_TEXT,
    /* JSON with one long array, which stays empty in the tree and is read with body_next_item().
     * A tree of a whole batch would take twenty times its text, and miss the CPU's caches. */
    FORM_JSON_WITH_LIST,
};

enum body_kind { BODY_UNREAD, BODY_EMPTY, BODY_JSON, BODY_TEXT };

/* Starts as all zeros but for the budget of `converted`. */
struct body {
    enum body_kind kind;
    cJSON *json;
    struct text text; /* UTF-8, if it is anything */
    struct buffer converted;
    struct json_array list;
};

/* bytes[length] must be a NUL, and the bytes must outlive the body. Call body_free() whatever the
 * result. */
bool body_read(struct body *body, const char *bytes, size_t length, enum body_form form,
               struct problem *problem);

/* Parses the list's next item, for the caller to delete. NULL when memory runs out. */
cJSON *body_next_item(struct body *body);

void body_free(struct body *body);

#endif
