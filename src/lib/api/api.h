/* The whole HTTP API, with no sockets: the server, the C library and the WebAssembly module each
 * fill in a struct call, and send on the reply that it gets. Its row in routes.c says what the
 * request may hold. api.c reads that, and the route's endpoint then writes a reply or sets a
 * problem. */
#ifndef FOURLINE_API_API_H
#define FOURLINE_API_API_H

#include "lib/api/routes.h"

/* Answers the call in one go, however long that takes. */
void api_answer(struct call *call);

/* Tries the call in `call->lane`, and returns whether it has its reply. If not, it holds no more
 * than it was given, and `call->lane` says where to try next. Any thread may set `interrupted`,
 * which may be NULL, to end the try early; the lane then stays the same. */
bool api_try(struct call *call, const atomic_bool *interrupted);

#endif
