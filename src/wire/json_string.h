/* The one way by which a user's text gets into a reply. */
#ifndef FOURLINE_WIRE_JSON_STRING_H
#define FOURLINE_WIRE_JSON_STRING_H

#include "base/buffer.h"

/* Appends the text quoted and escaped. It must be valid UTF-8, which cJSON does not check. */
void json_string_render(struct buffer *out, const char *text);

#endif
