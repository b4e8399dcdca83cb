/* A quick look at a program, on one board from each subtask. It shows whether the program is a
 * solution at all, right or wrong, and which files it uses for its input and output. */
#ifndef FOURLINE_CLI_MARKING_SCREENING_H
#define FOURLINE_CLI_MARKING_SCREENING_H

#include "cli/judge/submission.h"
#include "lib/check/boards.h"

struct screening {
    struct runner *runner;
    struct limits limits;
    struct scored_tests tests;
};

/* Runs a program alone. A time-out may be the machine's doing, so it gets a second chance. */
struct run *screening_run(const struct screening *screening, const struct program *program,
                          const char *input);

/* Fills in `named_files` with what look like the names of files in the source. */
void screening_list_files(struct submission *submission);

/* Whether its answers vary from board to board. A name in a source proves nothing, since it may be
 * in a comment or under an #ifndef. So the names are tried, and the program is given those that it
 * needs for that. */
bool screening_is_solution(const struct screening *screening, struct submission *submission);

#endif
