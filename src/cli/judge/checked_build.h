/* Builds C and C++ sources again, with the best run-time checks that the toolchain has. */
#ifndef FOURLINE_CLI_JUDGE_CHECKED_BUILD_H
#define FOURLINE_CLI_JUDGE_CHECKED_BUILD_H

#include "cli/judge/submission.h"

/* Gives a `checked` program to each submission that wants one, unless no such build succeeds. */
void checked_builds_make(struct runner *runner, struct submission *submissions, size_t count);

#endif
