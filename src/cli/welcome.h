/* What fourline.exe does after a double click, or when files are dropped on it. */
#ifndef FOURLINE_CLI_WELCOME_H
#define FOURLINE_CLI_WELCOME_H

#include "cli/console.h"

/* Whether that is how it was started. */
bool welcome_is_due(char **words);

/* Deals with each path, and then keeps the window open until Enter is pressed. */
enum status welcome(char **paths);

#endif
