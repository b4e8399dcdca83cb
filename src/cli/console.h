/* Standard output and standard error: exit statuses, failures and progress. */
#ifndef FOURLINE_CLI_CONSOLE_H
#define FOURLINE_CLI_CONSOLE_H

#include <stdbool.h>
#include <stdio.h>

#include "cli/say.h"

/* The first three are the exit statuses. main() turns the others into STATUS_DONE. */
enum status { STATUS_DONE, STATUS_FAILED, STATUS_BAD_USAGE, STATUS_HELP, STATUS_VERSION };

/* Whether the stream is a terminal whose user wants colour and progress. */
bool console_is_terminal(FILE *stream);

/* Keeps one line of standard error up to date, if that is such a terminal. */
void console_show_progress(const char *key, struct facts facts);
void console_clear_progress(void);

/* Returns false, to be passed on. */
bool console_fail_no_memory(void);

/* Reports flags that could not be read, unless they asked for the help or the version. */
enum status console_bad_usage(const struct failure *failure);

/* A failed write sticks to the stream, so writers need not check each one. This reports it. */
bool console_finish(void);

#endif
