/* One value of a request, from its JSON or its query string, and where it lies. */
#ifndef FOURLINE_API_FIELD_H
#define FOURLINE_API_FIELD_H

#include <cJSON.h>

#include "lib/problem/problem.h"

enum { FIELDS_MAX = 12 }; /* in one object */

/* An endpoint declares an array of these with only their names set. */
struct field {
    const char *name;           /* NULL for an element of an array */
    int index;                  /* of that element */
    const struct field *parent; /* NULL at the top */
    const cJSON *json;          /* one of these two is set once the field is given */
    const char *text;
    size_t text_length;
};

/* Sets a problem that points at the field. Returns false. */
bool field_fail(const struct field *field, struct problem *problem, enum reason reason,
                struct facts facts);

/* Makes a problem that has been set point at the field. Returns false. */
bool field_blame(const struct field *field, struct problem *problem);

/* Finds the field to give a value to. NULL, with a problem, if it is unknown or already has one. */
struct field *fields_claim(struct field *fields, int count, const struct field *parent,
                           const char *name, struct problem *problem);

/* Hands the members of a JSON object out to `fields`. */
bool fields_take_members(struct field *fields, int count, const struct field *parent,
                         const cJSON *object, struct problem *problem);

/* Whether the field has a value. A null is none. */
bool field_is_given(const struct field *field);

#endif
