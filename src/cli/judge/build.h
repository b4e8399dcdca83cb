/* Compiles sources side by side. Each gets its language's compilers in turn, until one succeeds. */
#ifndef FOURLINE_CLI_JUDGE_BUILD_H
#define FOURLINE_CLI_JUDGE_BUILD_H

#include "cli/judge/submission.h"

/* Compiles those that are waiting, with progress on a terminal. What goes wrong with one is in its
 * state. */
void submissions_prepare(struct runner *runner, struct submission *submissions, size_t count);

/* Compiles a ready submission once more, with `flags` last, and returns whether that succeeded. The
 * caller then frees the program's command. */
bool submission_rebuild(struct runner *runner, const struct submission *submission,
                        const char *flags, struct program *program);

#endif
