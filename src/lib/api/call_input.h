/* Hands a request's query string and body out to an endpoint's fields. */
#ifndef FOURLINE_API_CALL_INPUT_H
#define FOURLINE_API_CALL_INPUT_H

#include "lib/api/call.h"

/* Gives `fields` their values from the query string and, on a POST, from the body. A route that
 * takes a body has its board, or its list, as the first field. */
bool call_read_fields(struct call *call, struct field *fields, int count, enum body_form form);

/* Frees all but the reply. Safe to call again. */
void call_free_input(struct call *call);

#endif
