/* Reads the boards that a command's argument names or holds. */
#ifndef FOURLINE_CLI_INPUT_H
#define FOURLINE_CLI_INPUT_H

#include "cli/source.h"

/* Passes on each board as it arrives. When it returns false, the user has been told why. */
bool input_read(const struct input *input, const char *argument);

#endif
