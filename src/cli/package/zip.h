/* Writes a zip archive in memory. Its files are stored as they are and have a fixed date, so the
 * same files always give the same bytes. */
#ifndef FOURLINE_CLI_PACKAGE_ZIP_H
#define FOURLINE_CLI_PACKAGE_ZIP_H

#include "lib/base/buffer.h"

/* It starts as all zeros. It is for small archives: under 4 GiB, and 65,535 files. */
struct zip {
    struct buffer archive;
    struct buffer directory;
    unsigned count;
};

/* Adds a file with an ASCII name, and empties `contents` for the next. */
void zip_add(struct zip *zip, const char *name, struct buffer *contents);

/* Completes `archive`, which the caller frees. */
void zip_finish(struct zip *zip);

#endif
