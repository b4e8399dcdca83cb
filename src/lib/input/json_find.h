/* Finds JSON that was copied with what surrounds it, such as a title and a Markdown fence. */
#ifndef FOURLINE_INPUT_JSON_FIND_H
#define FOURLINE_INPUT_JSON_FIND_H

#include "lib/input/json_check.h"

enum json_finding {
    FOUND_JSON,
    FOUND_TEXT,    /* a line that is neither JSON nor a title */
    FOUND_NOTHING, /* up to the end, or up to a last line that may not have all arrived */
};

/* Moves `next` past white space and a byte order mark. */
void json_skip_lead(struct json_source *source);

/* Moves `next` past every title. `complete` says that nothing will follow `end`. */
enum json_finding json_find(struct json_source *source, bool complete);

/* Whether brackets or a brace lead to a quote, as they do in JSON and not in a title like [1]. */
bool json_opens(const char *next);

/* Whether the first thing within any brackets is an object. */
bool json_opens_object(const char *next);

#endif
