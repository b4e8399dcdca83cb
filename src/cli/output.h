/* The files and folders that a command makes. Each function says why if it fails. */
#ifndef FOURLINE_CLI_OUTPUT_H
#define FOURLINE_CLI_OUTPUT_H

#include "os/files.h"

/* It may exist already. */
bool output_make_folder(const char *path);

/* If it fails, the path is empty. */
bool output_make_temporary_folder(char path[PATH_SIZE]);

/* In these two the folder may be "". */
bool output_is_free(const char *folder, const char *name);
bool output_save(const char *folder, const char *name, const struct buffer *contents, bool replace);

#endif
