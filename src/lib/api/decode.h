/* Turns fields into values, or into problems that say what was found and what was expected. */
#ifndef FOURLINE_API_DECODE_H
#define FOURLINE_API_DECODE_H

#include "lib/api/field.h"
#include "lib/rules/move.h"

/* Readers for optional fields: without a value they succeed, and leave the default in `result`. */
bool decode_boolean(const struct field *field, bool *result, struct problem *problem);
bool decode_number(const struct field *field, long min, long max, long *result,
                   struct problem *problem);
bool decode_choice(const struct field *field, const char *const *choices, int count, int *result,
                   struct problem *problem);
bool decode_turn(const struct field *field, enum turn *result, struct problem *problem);

/* Sets the result to 4 when there is no value. */
bool decode_size(const struct field *field, int *result, struct problem *problem);

/* Readers for required fields. */
bool decode_cell(const struct field *field, int size, int *result, struct problem *problem);
bool decode_array(const struct field *field, int count, int most, struct problem *problem);
bool decode_object(const struct field *field, struct field *members, int count,
                   struct problem *problem);

/* The field's text, from the query or from a JSON string; otherwise NULL. */
const char *decode_string_of(const struct field *field);

/* These set a problem that names the field and its value, and return false. `wanted` is up to two
 * facts about what was expected. */
bool decode_fail(const struct field *field, enum reason reason, struct facts wanted,
                 struct problem *problem);
bool decode_fail_type(const struct field *field, enum term expected, struct problem *problem);

#endif
