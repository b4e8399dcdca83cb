/* Checks JSON strictly and says where its parts lie. cJSON cuts strings at a NUL, passes bad UTF-8
 * and numbers such as 01, cannot say why it failed, and needs a value whole. */
#ifndef FOURLINE_INPUT_JSON_CHECK_H
#define FOURLINE_INPUT_JSON_CHECK_H

#include "lib/input/character.h"

enum { FIELDS_MAX = 12 };  /* that a route or an item takes */
enum { VALUE_TEXT = '=' }; /* from a query, a form or a flag */

struct value {
    int type; /* the first byte of its JSON; or VALUE_TEXT, with a NUL after it; or 0 for none */
    const char *start;
    const char *end; /* of JSON, or the place of its fault */
    size_t items;    /* directly within an array or an object */
};

struct json_check {
    struct source *source;
    struct value value;
    bool is_list; /* an array with any item that is an object or a board; any other is one board */
    enum reason fault;  /* REASON_UNEXPECTED_CHARACTER stands for an unexpected end too */
    enum term expected; /* in the place of that */
    int members; /* one more is kept than is allowed, so the first that is unknown is among them */
    struct value names[FIELDS_MAX + 1]; /* from here on, nothing is zeroed for a new check */
    struct value values[FIELDS_MAX + 1];
};

/* Checks the value that starts here, and returns whether it is valid. */
bool json_check(struct json_check *check, struct source *source, const char *start);

/* These put a fault in the source, and return false. */
bool json_fail(const struct json_check *check);
bool json_fail_at(struct source *source, const char *place, enum term expected);

/* The item of a valid array after this one, or the first if this is none. */
struct value json_next_item(struct value array, struct value item);

/* Text as it is, a string without its quotes and escapes, and other JSON on one line; or NULL. What
 * does not fit in the room is cut, and ends in '?'. */
const char *value_text(const struct value *value, char *room, size_t size);

#endif
