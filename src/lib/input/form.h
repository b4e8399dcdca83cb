/* Fields written as name=value&name=value, in a query string or as a body. */
#ifndef FOURLINE_INPUT_FORM_H
#define FOURLINE_INPUT_FORM_H

#include "lib/input/field.h"

/* Whether a form starts at this line. If so, it waits for all the rest. `checked` keeps the offset
 * that earlier calls have looked to, so that none looks there again. */
bool form_starts_at(struct source *source, const char *line, size_t *checked);

/* Decodes a form into `decoded`, and hands its values out to the fields, which then point there.
 * After a fault, it still hands out the rest. */
bool form_read(const char *form, struct buffer *decoded, struct field *fields, int count);

/* Takes one byte or %XX escape. A '%' that starts no escape stands for itself, as in browsers. */
char form_take_byte(const char **next);

#endif
