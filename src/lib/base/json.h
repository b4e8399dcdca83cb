/* The JSON writer. It keeps no state beside the buffer, whose last byte tells whether a comma is
 * due. Each value takes its member's name, which is the program's own word and needs no escape, or
 * NULL in an array and at the top. Most of it is inline, so that a name's length is a constant. */
#ifndef FOURLINE_BASE_JSON_H
#define FOURLINE_BASE_JSON_H

#include "lib/base/buffer.h"

/* Writes the comma and the name that go before a value, and then `length` bytes of that value. */
static inline void json_begin_value(struct buffer *out, const char *name, const char *bytes,
                                    size_t length)
{
    size_t name_length = name != NULL ? strlen(name) : 0;
    if (!buffer_reserve(out, strlen(",\"\":") + name_length + length)) {
        return;
    }
    char *next = out->data + out->length;
    if (out->length > 0 && next[-1] != '{' && next[-1] != '[') {
        *next++ = ',';
    }
    if (name != NULL) {
        *next++ = '"';
        next = (char *)memcpy(next, name, name_length + 1) + name_length;
        *next++ = '"';
        *next++ = ':';
    }
    next = (char *)memcpy(next, bytes, length) + length;
    out->length = (size_t)(next - out->data);
}

/* For a value that is JSON already. */
static inline void json_add_literal(struct buffer *out, const char *name, const char *json)
{
    json_begin_value(out, name, json, strlen(json));
}

static inline void json_begin_object(struct buffer *out, const char *name)
{
    json_add_literal(out, name, "{");
}

static inline void json_end_object(struct buffer *out)
{
    buffer_add_char(out, '}');
}

static inline void json_begin_array(struct buffer *out, const char *name)
{
    json_add_literal(out, name, "[");
}

static inline void json_end_array(struct buffer *out)
{
    buffer_add_char(out, ']');
}

static inline void json_add_null(struct buffer *out, const char *name)
{
    json_add_literal(out, name, "null");
}

static inline void json_add_boolean(struct buffer *out, const char *name, bool value)
{
    if (value) {
        json_add_literal(out, name, "true");
    } else {
        json_add_literal(out, name, "false");
    }
}

static inline void json_add_number(struct buffer *out, const char *name, long long number)
{
    if (number >= 0 && number <= 9) {
        json_begin_value(out, name, &"0123456789"[number], 1);
    } else {
        json_add_literal(out, name, "");
        buffer_add_number(out, number);
    }
}

/* The slow half of json_add_bytes(). */
void json_finish_string(struct buffer *out, const char *bytes, size_t length);

/* These two are the one way by which a user's text gets into JSON. It must be valid UTF-8. */
static inline void json_add_bytes(struct buffer *out, const char *name, const char *bytes,
                                  size_t length)
{
    json_add_literal(out, name, "\"");
    json_finish_string(out, bytes, length);
}

static inline void json_add_string(struct buffer *out, const char *name, const char *text)
{
    json_add_bytes(out, name, text, strlen(text));
}

#endif
