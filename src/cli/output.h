/* The files and folders that a command makes. Each function says why if it fails. */
#ifndef FOURLINE_CLI_OUTPUT_H
#define FOURLINE_CLI_OUTPUT_H

#include "os/files.h"

/* It may exist already. */
bool output_make_folder(const char *path);

/* Writes a file under a free name beside `path`, so that it can be renamed into place once it is
 * whole. A full disk then costs no earlier file. */
bool output_write_beside(const char *path, struct buffer *contents, char side[PATH_SIZE]);

/* In these two the folder may be "". */
bool output_is_free(const char *folder, const char *name);
bool output_save(const char *folder, const char *name, struct buffer *contents, bool replace);

#endif
