/* The archives that online judges import. docs/teachers.md says what each holds. */
#ifndef FOURLINE_CLI_PACKAGE_PACKAGE_H
#define FOURLINE_CLI_PACKAGE_PACKAGE_H

#include "cli/package/zip.h"
#include "lib/check/boards.h"

enum package_format { PACKAGE_HYDRO, PACKAGE_LUOGU, PACKAGE_KATTIS, PACKAGE_FORMAT_COUNT };

extern const char *const package_format_names[PACKAGE_FORMAT_COUNT];

/* Adds a package's files to an empty archive. They do not depend on the user's language. */
void package_write(struct zip *zip, enum package_format format, const struct scored_tests *tests);

#endif
