/* Archives are unpacked by bsdtar, which reads zip, 7z, rar and tar. One may be hostile, so bsdtar
 * runs in the sandbox and under limits, like a compiler. */
#ifndef FOURLINE_CLI_MARKING_ARCHIVE_H
#define FOURLINE_CLI_MARKING_ARCHIVE_H

#include "cli/judge/runner.h"
#include "lib/base/fact.h"

/* By the ending of its name. */
bool archive_is(const char *path);

/* How much of a file's name comes before that ending, or before any other. */
size_t archive_stem_length(const char *name);

/* Makes the folder, and fills it with at most so many bytes. If it fails, `trouble` says why. */
bool archive_unpack(struct runner *runner, const char *path, const char *folder, uint64_t size_max,
                    struct message *trouble);

#endif
