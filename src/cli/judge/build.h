/* Compiles sources side by side. Each gets its language's compilers in turn, until one succeeds. */
#ifndef FOURLINE_CLI_JUDGE_BUILD_H
#define FOURLINE_CLI_JUDGE_BUILD_H

#include "cli/judge/submission.h"

/* Compiles those that are waiting, with progress on a terminal. What goes wrong with one is in its
 * state. */
void submissions_prepare(struct runner *runner, struct submission *submissions, size_t count);

/* Compiles those that want a checked build once more, with `flags` last. Where that succeeds, the
 * submission has its checked program, and no longer wants one. */
void submissions_rebuild(struct runner *runner, struct submission *submissions, size_t count,
                         const char *flags);

#endif
