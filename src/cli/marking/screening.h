/* A quick look at a program, on one board from each subtask. It shows whether the program is a
 * solution at all, right or wrong, and which files it uses for its input and output. */
#ifndef FOURLINE_CLI_MARKING_SCREENING_H
#define FOURLINE_CLI_MARKING_SCREENING_H

#include "cli/judge/submission.h"
#include "lib/check/boards.h"

enum { NAMED_FILES_MAX = 6, NAMED_FILE_SIZE = 64 };

struct screening {
    struct runner *runner;
    struct limits limits; /* with them, every time-out is run again */
    struct scored_tests tests;
};

struct screening screening_of(struct runner *runner, const struct suite *chosen,
                              struct limits limits);

/* Whether it answers at least one board with a number, and not all of them alike. */
bool screening_answers_vary(const struct screening *screening, const struct program *program);

/* The names of files that a source has in quotes. It starts as all zeros. */
struct named_files {
    char names[NAMED_FILES_MAX][NAMED_FILE_SIZE];
    int count;
};

/* A name in a source proves nothing, since it may be in a comment or under an #ifndef. So the names
 * are tried. If the program needs some to work, it is given them, and this returns true. They last
 * as long as `named`. */
bool screening_find_files(const struct screening *screening, struct submission *submission,
                          struct named_files *named);

#endif
