/* Steps through JSON that json_check() has passed, without building a tree. A value is a pointer to
 * its first character. The command reads JSON this way because it links no library, and the server
 * because a tree takes up to forty times the memory of its text. */
#ifndef FOURLINE_INPUT_JSON_WALK_H
#define FOURLINE_INPUT_JSON_WALK_H

#include "lib/base/text.h"

/* Longer than any name that a message or a pointer can show. */
enum { JSON_NAME_SIZE = 128 };

static inline const char *json_skip_space(const char *next)
{
    while (*next == ' ' || *next == '\n' || *next == '\r' || *next == '\t') {
        next++;
    }
    return next;
}

/* Returns the character behind the value. */
const char *json_skip_value(const char *value);

/* The first item of an array, or the first name of an object. NULL if it is empty. */
const char *json_first(const char *container);

/* What follows a value in its array or object. NULL if it is the last. */
const char *json_next(const char *value);

/* Copies the name of an object's member, cut short if it must be, and returns its value. */
const char *json_read_name(const char *member, char name[JSON_NAME_SIZE]);

/* The value of an object's first member of that name, or NULL. */
const char *json_find_member(const char *object, const char *name);

struct text json_string_text(const char *string);

int json_count_items(const char *array);

/* Counts the value and all within it. */
size_t json_count_values(const char *value);

#endif
