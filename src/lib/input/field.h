/* One value of a request, from its JSON, its query string or a flag, and where it lies. The readers
 * turn it into a value, or into a problem that says what was found and what was expected. */
#ifndef FOURLINE_INPUT_FIELD_H
#define FOURLINE_INPUT_FIELD_H

#include <cJSON.h>

#include "lib/base/text.h"
#include "lib/problem/problem.h"

enum {
    FIELDS_MAX = 12,     /* in one object */
    FIELD_NAME_SIZE = 16 /* holds any name that is known */
};

/* Where a value lies in JSON that has been checked. */
struct json_span {
    const char *start;
    const char *end;
    size_t values; /* itself and all within it */
    size_t items;  /* those directly within an array or an object */
};

/* Starts with only its name set. Once it is given, it has one of the last three. */
struct field {
    const char *name;           /* NULL for an item of an array */
    int index;                  /* of that item, or of an option's row */
    const struct field *parent; /* NULL at the top */
    const cJSON *json;
    const char *text;
    struct json_span span; /* for boards and lists, which cJSON does not parse */
};

/* Whether the field has a value. A null is none. */
static inline bool field_is_given(const struct field *field)
{
    return field->text != NULL || (field->json != NULL && !cJSON_IsNull(field->json));
}

/* The field's text, from the query or from a JSON string; otherwise NULL. */
const char *field_string(const struct field *field);

/* Finds the field to give a value to. NULL, with a problem, if it is unknown or already has one. */
struct field *fields_claim(struct field *fields, int count, const struct field *parent,
                           const char *name, struct problem *problem);

/* Readers for optional fields: without a value they succeed, and leave the default in `result`. */
bool field_read_boolean(const struct field *field, bool *result, struct problem *problem);
bool field_read_number(const struct field *field, long long min, long long max, long long *result,
                       struct problem *problem);
bool field_read_choice(const struct field *field, const char *const *choices, int count,
                       int *result, struct problem *problem);

/* Readers for required fields. `field` is NULL for the outermost object. */
bool field_read_members(const struct field *field, const cJSON *object, struct field *members,
                        int count, struct problem *problem);
bool field_read_cell(const struct field *field, int size, int *result, struct problem *problem);
bool field_check_count(const struct field *field, size_t count, int most, struct problem *problem);

/* These return false. The first makes a problem that has been set point at the field. */
bool field_blame(const struct field *field, struct problem *problem);
bool field_fail(const struct field *field, struct problem *problem, enum reason reason,
                struct facts facts);
bool field_fail_type(const struct field *field, enum term expected, struct problem *problem);

#endif
