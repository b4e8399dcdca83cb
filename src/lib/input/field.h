/* One value of a request, from its JSON, its query string or a flag. The readers turn it into a
 * value, or into a problem that says where it lies, what was found and what was expected. */
#ifndef FOURLINE_INPUT_FIELD_H
#define FOURLINE_INPUT_FIELD_H

#include <cJSON.h>

#include "lib/input/json_check.h"

struct field {
    const char *name;           /* NULL for an item of an array */
    int index;                  /* of that item, or of an option's row */
    const struct field *parent; /* NULL at the top */
    struct problem *problem;    /* gets the fault when a function below fails */
    struct value value;
};

static inline bool field_is_given(const struct field *field)
{
    return field->value.type != 0 && field->value.type != 'n'; /* a null is no value */
}

/* Gives the value to the field of this name, unless there is none or it has a value. */
bool fields_give(struct field *fields, int count, const char *name, struct value value,
                 bool is_quiet);

/* Gives each member of the object to its field. After a fault, it still gives the rest. */
bool fields_fill(struct field *fields, int count, const struct json_check *object, bool is_quiet);

/* Readers for optional fields. With no value, `result` becomes false or keeps its default. */
bool field_read_boolean(const struct field *field, bool *result);
bool field_read_number(const struct field *field, long long min, long long max, long long *result);
bool field_read_choice(const struct field *field, const char *const *words, int count, int *result);

/* Readers for required fields. A text lasts until `owner` is deleted, and is NULL after a fault. */
const char *field_read_text(const struct field *field, enum term expected, cJSON **owner);
bool field_read_members(const struct field *field, struct field *members, int count);
bool field_read_cell(const struct field *field, int size, int *result);
bool field_check_count(const struct field *field, size_t count, size_t most);

/* These return false. The first makes a problem that has been set point at the field. */
bool field_blame(const struct field *field);
bool field_fail(const struct field *field, enum reason reason, struct facts facts);
bool field_fail_type(const struct field *field, enum term expected);

#endif
