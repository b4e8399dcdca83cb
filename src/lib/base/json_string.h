/* The one way by which a user's text gets into JSON. */
#ifndef FOURLINE_BASE_JSON_STRING_H
#define FOURLINE_BASE_JSON_STRING_H

#include "lib/base/buffer.h"

enum { JSON_ESCAPE_SIZE = sizeof "\\u001f" };

/* How a JSON string spells this byte of valid UTF-8. Returns `spelling`. */
const char *json_escape(char byte, char spelling[JSON_ESCAPE_SIZE]);

/* Appends the text quoted and escaped. It must be valid UTF-8. */
void json_string_render(struct buffer *out, const char *text);

#endif
