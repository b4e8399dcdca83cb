/* The way in: a plain request becomes a plain reply, with no socket in sight. */
#ifndef FOURLINE_API_API_H
#define FOURLINE_API_API_H

#include "lib/api/routes.h"

/* For a serving thread: takes well under a millisecond of searching. Returns false, holding no more
 * than it was given, if the call needs api_answer_fully(). */
bool api_answer_quickly(struct call *call);

/* For a search thread: always leaves a reply. Any thread may set `cancelled` to cut it short. */
void api_answer_fully(struct call *call, const atomic_bool *cancelled);

#endif
