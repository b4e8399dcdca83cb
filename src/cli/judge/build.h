/* Compiles sources side by side. Each gets its language's compilers in turn, until one succeeds. */
#ifndef FOURLINE_CLI_JUDGE_BUILD_H
#define FOURLINE_CLI_JUDGE_BUILD_H

#include "cli/judge/submission.h"

/* Compiles those that are waiting, side by side, with progress on a terminal. What goes wrong with
 * one is in its state. Returns false if the runner has stopped. Free them either way. */
bool submissions_prepare(struct runner *runner, struct submission *submissions, size_t count);

#endif
