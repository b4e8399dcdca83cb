/* Fields written as name=value&name=value, in a query string or as a body. */
#ifndef FOURLINE_INPUT_FORM_H
#define FOURLINE_INPUT_FORM_H

#include "lib/input/field.h"

enum form_verdict { NOT_A_FORM, IS_A_FORM, FORM_UNDECIDED };

/* Whether a form starts at this line of a text, which must have a NUL behind it. `at_top` says
 * that no title stands above it. Until the text is complete, IS_A_FORM may yet be taken back. */
enum form_verdict form_starts_at(struct text text, bool at_top);

/* Whether a field of this line is an option that boards may have. */
bool form_names_option(const char *line, const char *end);

/* Decodes a form into `decoded`, and hands its values out to the fields, which then point there. */
bool form_read(const char *form, size_t length, struct buffer *decoded, struct field *fields,
               int count, struct problem *problem);

/* Takes one byte or %XX escape. A '%' that starts no escape stands for itself, as in browsers. */
char form_take_byte(const char **next);

#endif
