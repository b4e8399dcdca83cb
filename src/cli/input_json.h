/* Reads the API's JSON forms of a board, one value at a time. */
#ifndef FOURLINE_CLI_INPUT_JSON_H
#define FOURLINE_CLI_INPUT_JSON_H

#include "cli/source.h"

/* Passes on the boards of any JSON that the source starts with, and leaves what follows unused.
 * When it returns false, the user has been told why. */
bool input_read_json(struct source *source);

#endif
