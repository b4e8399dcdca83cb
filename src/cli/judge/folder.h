/* For programs that open files, as many contests ask: each run gets a folder of its own. */
#ifndef FOURLINE_CLI_JUDGE_FOLDER_H
#define FOURLINE_CLI_JUDGE_FOLDER_H

#include <limits.h>
#include <stdbool.h>

#include "os/clock.h"

/* Makes an empty folder among the temporary files. Says why if it fails. */
bool folder_make(char path[PATH_MAX]);

/* Opens a file in it, without ever waiting, as open() does. */
int folder_open(const char *path, const char *name, int flags);

/* Removes it with all that it holds, and follows no link. */
void folder_remove(const char *path);

/* Looks in the current folder for a file that has been written since the date, other than this
 * process's own output. Of several it gives the first by name. */
bool folder_find_new_file(microseconds since, char name[NAME_MAX + 1]);

#endif
